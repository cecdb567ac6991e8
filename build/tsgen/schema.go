package main

import (
	"encoding/json"
	"maps"
	"reflect"

	"benchpad/internal/result"
)

type object = map[string]any

// constraints adds to what a field's type says, by the field's name.
var constraints = map[string]object{
	"format":    {"const": result.Format},
	"samplesNs": {"items": object{"type": "number", "exclusiveMinimum": 0, "maximum": 2 * result.LargestSample}},
	"metrics":   {"additionalProperties": object{"type": "number", "minimum": -result.LargestFigure, "maximum": result.LargestFigure}},
	"near":      {"minimum": -result.LargestFigure},
	"verdict":   {"enum": result.Verdicts},
}

// schema allows fields that it does not name, so that a later release may add some to this format.
func schema() string {
	definitions := object{}
	root := objectSchema(reflect.TypeFor[result.Document](), definitions)
	root["$schema"], root["title"], root["$defs"] = "https://json-schema.org/draft/2020-12/schema", "Benchpad result, format 1", definitions
	text, _ := json.MarshalIndent(root, "", "  ") // It holds only maps, text and numbers.
	return string(text) + "\n"
}

func objectSchema(t reflect.Type, definitions object) object {
	properties, required := object{}, []string{}
	for _, field := range fieldsOf(t) {
		property := schemaOf(field.Type, definitions)
		maps.Copy(property, constraints[field.name])
		if properties[field.name] = property; !field.isOptional {
			required = append(required, field.name)
		}
	}
	return object{"type": "object", "properties": properties, "required": required}
}

func schemaOf(t reflect.Type, definitions object) object {
	switch t.Kind() {
	case reflect.Struct:
		definitions[t.Name()] = objectSchema(t, definitions)
		return object{"$ref": "#/$defs/" + t.Name()}
	case reflect.Pointer:
		return schemaOf(t.Elem(), definitions)
	case reflect.Slice:
		return object{"type": "array", "items": schemaOf(t.Elem(), definitions)}
	case reflect.Map:
		return object{"type": "object", "additionalProperties": schemaOf(t.Elem(), definitions)}
	case reflect.Interface:
		return object{"type": []string{"string", "number", "boolean"}}
	case reflect.Bool:
		return object{"type": "boolean"}
	case reflect.Int:
		return object{"type": "integer", "minimum": 0}
	case reflect.Float64:
		return object{"type": "number", "minimum": 0, "maximum": result.LargestFigure}
	default:
		return object{"type": "string"}
	}
}
