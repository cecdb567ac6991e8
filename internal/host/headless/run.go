package headless

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"benchpad/internal/engine"
	"benchpad/internal/host/page"
	"benchpad/internal/result"
)

const (
	// silenceLimit catches a page that never loads, or whose tab has crashed. A live one calls in far more often.
	silenceLimit = time.Minute
	pollInterval = 10 * time.Second
	// stopLimit is how long a stopped page gets to send its finished rounds.
	stopLimit = 2 * time.Second
)

// Programs holds a test binary for each of a job's builds. One that is absent is empty.
type Programs []Program

// A Program is a test binary for js/wasm, with what to add to its environment.
type Program struct {
	Wasm []byte            `json:"-"`
	Env  map[string]string `json:"env"`
	// Data has the files that it may read.
	Data *result.Source `json:"data,omitempty"`
}

// A Page is a browser that waits for one job. It starts while that is being built.
type Page struct {
	tab    *tab
	driver *driver
}

// Open starts the browser. site must serve the built site. The caller closes the page.
func (b Browser) Open(site http.Handler) (*Page, error) {
	d := &driver{given: make(chan struct{}), events: make(chan page.Event)}
	// The secret keeps other pages and programs on this machine from posting a result.
	secret := rand.Text()
	tab, err := b.open(d.routes(site, secret), "/headless.html#"+secret)
	if err != nil {
		return nil, err
	}
	return &Page{tab, d}, nil
}

// Close ends the browser.
func (p *Page) Close() { p.tab.close() }

// Run measures a job as [engine.Measure] does. With programs, it measures the benchmarks in those.
func (p *Page) Run(ctx context.Context, job engine.Job, programs Programs, report engine.Reporter) (result.Document, error) {
	d, tab := p.driver, p.tab
	d.job, d.programs, d.stopping = job, programs, ctx.Done()
	close(d.given)

	var latest *result.Document
	stopping, silence := ctx.Done(), time.NewTimer(silenceLimit)
	for {
		select {
		case event := <-d.events:
			if event.Outcome != nil {
				return unpack(*event.Outcome)
			}
			if event.Progress != nil {
				latest = new(event.Progress.Document())
				report(ctx, *event.Progress)
			}
			if stopping != nil {
				silence.Reset(silenceLimit)
			}
		case <-stopping:
			if latest == nil {
				return result.Document{}, errors.New("stopped before the browser had begun")
			}
			stopping = nil
			silence.Reset(stopLimit)
		case <-silence.C:
			if stopping == nil {
				return *latest, nil
			}
			return result.Document{}, fmt.Errorf("the browser's page has not responded for %v: it did not load, or it crashed; "+
				"a browser from a snap or a Flatpak may be unable to read its profile in %s", silenceLimit, tab.profile)
		case <-tab.ended():
			return result.Document{}, tab.endingError()
		}
	}
}

func unpack(outcome page.Outcome) (document result.Document, err error) {
	if outcome.Findings != nil {
		document = outcome.Findings.Document
	}
	if outcome.Error != "" {
		err = errors.New(outcome.Error)
	}
	return document, err
}

// A driver is the other end of web/src/pages/headless/main.ts.
type driver struct {
	// given is closed once the next three are set.
	given    chan struct{}
	job      engine.Job
	programs Programs
	stopping <-chan struct{}
	events   chan page.Event
}

func (d *driver) routes(site http.Handler, secret string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", site)
	handle := func(method, path string, handler http.HandlerFunc) {
		mux.HandleFunc(method+" /"+secret+path, func(w http.ResponseWriter, r *http.Request) {
			select {
			case <-d.given:
				handler(w, r)
			case <-r.Context().Done():
			}
		})
	}
	handle("GET", "/job", func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(map[string]any{"job": d.job, "programs": d.programs}) // The page reports a job that it cannot read.
	})
	handle("GET", "/program/{at}", func(w http.ResponseWriter, r *http.Request) {
		if at, _ := strconv.Atoi(r.PathValue("at")); at >= 0 && at < len(d.programs) {
			_, _ = w.Write(d.programs[at].Wasm) // The page reports a program that is cut short.
		}
	})
	handle("POST", "/event", func(_ http.ResponseWriter, r *http.Request) {
		var event page.Event
		if err := json.NewDecoder(r.Body).Decode(&event); err != nil {
			event = page.Event{Outcome: &page.Outcome{Error: "the page sent an unreadable event: " + err.Error()}}
		}
		d.pass(r, event)
	})
	handle("POST", "/stopping", d.awaitStop)
	return mux
}

// awaitStop is a long poll, which doubles as the page's sign of life.
func (d *driver) awaitStop(w http.ResponseWriter, r *http.Request) {
	d.pass(r, page.Event{})
	select {
	case <-d.stopping:
		fmt.Fprint(w, "true")
	case <-time.After(pollInterval):
		fmt.Fprint(w, "false")
	case <-r.Context().Done():
	}
}

func (d *driver) pass(r *http.Request, event page.Event) {
	select {
	case d.events <- event:
	case <-r.Context().Done():
	}
}
