package main

import (
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
)

func otherEngines() []string {
	if runtime.GOOS != "linux" {
		return []string{"firefox"}
	}
	return []string{"firefox", "webkit"}
}

// visitIn runs a script of web/tools in Firefox or WebKit.
func visitIn(engine, script string, env ...string) (visits []visit) {
	// Under Xvfb, WebKit would spend most of a core on emulating a graphics card. The headless browsers do not.
	const noCompositing = "WEBKIT_DISABLE_COMPOSITING_MODE=1"
	check(json.Unmarshal(playwright(script, append(env, "BENCH_ENGINE="+engine, noCompositing)...), &visits))
	return visits
}

// engines repeats the first visits of speed in Firefox and WebKit, each against its own thorough run.
func engines() (findings []finding) {
	_, peerTime := timePeer("events")
	for _, engine := range otherEngines() {
		visits := visitIn(engine, "visits", "BENCH_VISITS=5")
		truth, visits := &visits[0].Run, visits[1:]
		findings = append(findings, sooner("events on the page, in "+truth.Machine.Runtime, outcomesOf(visits, truth), peerTime, 20))
	}
	return findings
}

// ordinaryInEngines pastes each ordinary workload into the editor, in Firefox and WebKit.
func ordinaryInEngines() (findings []finding) {
	workloads, remove := writeWorkloads()
	defer remove()
	var paths []string
	for _, w := range workloads {
		paths = append(paths, w.path)
	}
	for _, engine := range otherEngines() {
		var ours score
		var seconds float64
		visits := visitIn(engine, "pasting", "BENCH_FILES="+strings.Join(paths, "\n"))
		for i, v := range visits {
			ours.addRun(workloads[i].kind, &v.Run, v.Run.ElapsedNs/1e9)
			seconds += v.Run.ElapsedNs / 1e9
		}
		where := "ordinary code in " + visits[0].Run.Machine.Runtime
		findings = append(append(findings, ours.findings(where)...),
			finding{measure: where + ": time of a run, without compiling", figure: fmt.Sprintf("%.1f s", seconds/float64(len(visits)))})
	}
	return findings
}
