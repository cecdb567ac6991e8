package main

import (
	"encoding/json"
	"runtime"
)

// engines repeats the first visits of speed in Firefox and WebKit, each against its own thorough run.
func engines() (findings []finding) {
	_, peerTime := timePeer("events")
	for _, engine := range []string{"firefox", "webkit"} {
		if engine == "webkit" && runtime.GOOS != "linux" {
			continue
		}
		var visits []visit
		// Under Xvfb, WebKit would spend most of a core on emulating a graphics card. The headless browsers do not.
		const noCompositing = "WEBKIT_DISABLE_COMPOSITING_MODE=1"
		check(json.Unmarshal(playwright("visits", "BENCH_ENGINE="+engine, "BENCH_VISITS=10", noCompositing), &visits))
		truth, visits := &visits[0].Run, visits[1:]
		subject := "events on the page, in " + truth.Machine.Runtime
		findings = append(findings, sooner(subject, secondsOfResolved(visits, truth), len(visits), peerTime, 20))
	}
	return findings
}
