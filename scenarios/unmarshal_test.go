package scenarios_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"benchpad/scenarios"
)

func TestADeclarationComesBackWithTypedValues(t *testing.T) {
	data, _ := json.Marshal(sample)
	read, err := scenarios.Unmarshal(data, sample)
	if err != nil {
		t.Fatal(err)
	}
	got, _ := read.Resolve(nil)
	if want, _ := sample.Resolve(nil); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(read.Variants, sample.Variants) {
		t.Errorf("got %#v", read)
	}
	if _, err := scenarios.Unmarshal([]byte(`{"variants":[{"id":"a"},{"id":"a"}]}`), sample); err == nil {
		t.Error("two variants may not share an id")
	}
	read, _ = scenarios.Unmarshal([]byte(`{"costs":[{"per":["absent"],"bytes":1}]}`), sample)
	if bytes, _ := read.Estimate(nil); bytes != 0 {
		t.Errorf("a cost of no parameter counts for %v", bytes)
	}
}
