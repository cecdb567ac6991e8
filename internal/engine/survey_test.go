package engine

import "testing"

func TestOnlyTestingsOwnLastWordIsLeftOut(t *testing.T) {
	for printed, want := range map[string]string{"BYPASS\nPASS\ndone\n": "BYPASS\ndone\n", "no newlinePASS\n": "no newline", "FAIL\n": ""} {
		s := &survey{}
		if s.addOutput(printed, false); s.suite.Output != want {
			t.Errorf("%q became %q, want %q", printed, s.suite.Output, want)
		}
	}
}
