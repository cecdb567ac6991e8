package result

import "testing"

func TestScrub(t *testing.T) {
	for printed, want := range map[string]string{
		"open /home/ann/work/data.txt: no such file":  "open …/data.txt: no such file",
		"reads /srv/in/big.json":                      "reads …/big.json",
		"home is /Users/ann":                          "home is ~",
		`at C:\Users\Ann Lee\go\a_test.go:3`:          "at …/a_test.go:3",
		"\t/usr/local/go/src/testing/x.go:9 +0x1":     "\t…/x.go:9 +0x1",
		"dial anns-laptop:80, not anns-laptops":       "dial …:80, not anns-laptops",
		"anns-laptop anns-laptop:anns-laptop":         "… …:…",
		"Scan/size=4 at 5 ns/op, https://go.dev/doc/": "Scan/size=4 at 5 ns/op, https://go.dev/doc/",
	} {
		document := NewDocument(Run{Variants: []Variant{{Output: printed, Error: printed}}})
		document.Scrub("anns-laptop", "", "/srv/in/big.json")
		if got := document.Runs[0].Variants[0]; got.Output != want || got.Error != want {
			t.Errorf("%q became %q, want %q", printed, got.Output, want)
		}
	}
}
