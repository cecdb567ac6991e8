package main

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/invopop/jsonschema"

	"benchpad/internal/result"
)

// schema allows fields that it does not name, so that a later release may add some to this format.
func schema() string {
	reflector := jsonschema.Reflector{Anonymous: true, ExpandedStruct: true, AllowAdditionalProperties: true, Mapper: narrowed}
	root := reflector.Reflect(result.Document{})
	root.Title = "Benchpad result, format 1"

	variant, crossing := root.Definitions["Variant"].Properties, root.Definitions["Crossing"].Properties
	root.Properties.Value("format").Const = result.Format
	root.Definitions["Run"].Properties.Value("params").AdditionalProperties = &jsonschema.Schema{
		AnyOf: []*jsonschema.Schema{{Type: "string"}, {Type: "number"}, {Type: "boolean"}},
	}
	variant.Value("samplesNs").Items = &jsonschema.Schema{Type: "number", ExclusiveMinimum: "0", Maximum: number(2 * result.LargestSample)}
	variant.Value("metrics").AdditionalProperties.Minimum = number(-result.LargestFigure)
	crossing.Value("near").Minimum = number(-result.LargestFigure)
	for _, name := range []string{"by", "low", "high"} {
		root.Definitions["Shift"].Properties.Value(name).Minimum = number(-result.LargestFigure)
	}

	text, _ := json.MarshalIndent(root, "", "  ") // It holds only maps, text and numbers.
	return string(text) + "\n"
}

// narrowed gives the schemas of the types that a result allows less of than JSON does.
func narrowed(t reflect.Type) *jsonschema.Schema {
	switch t {
	case reflect.TypeFor[int]():
		return &jsonschema.Schema{Type: "integer", Minimum: "0"}
	case reflect.TypeFor[float64]():
		return &jsonschema.Schema{Type: "number", Minimum: "0", Maximum: number(result.LargestFigure)}
	case reflect.TypeFor[result.Verdict]():
		verdict := &jsonschema.Schema{Type: "string"}
		for _, value := range result.Verdicts {
			verdict.Enum = append(verdict.Enum, value)
		}
		return verdict
	}
	return nil
}

func number(value float64) json.Number { return json.Number(fmt.Sprint(value)) }
