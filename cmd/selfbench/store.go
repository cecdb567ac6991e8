//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"benchpad/internal/analysis/pool"
	"benchpad/internal/result"
	"benchpad/internal/site/hub"
	"benchpad/internal/site/store"
	"benchpad/internal/site/store/postgres"
)

func init() {
	sections = append(sections, section{"store-sqlite", inSQLite, false}, section{"store-postgres", inPostgres, false})
}

func inSQLite() []finding {
	// Not the temporary folder, which may be in memory.
	folder := must(os.MkdirTemp("bin", "store"))
	defer os.RemoveAll(folder)
	return measureStore("SQLite", filepath.Join(folder, "store.db"))
}

func inPostgres() []finding {
	server := must(postgres.New())
	defer server.Close()
	return measureStore("PostgreSQL", must(server.Create("bench")))
}

const crowdSize = 200

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: crowdSize}}

// request returns the status 0 if there was no answer.
func request(method, address string, body []byte) (status int, answer []byte) {
	response, err := client.Do(must(http.NewRequest(method, address, bytes.NewReader(body))))
	if err != nil {
		return 0, nil
	}
	defer response.Body.Close()
	if answer, err = io.ReadAll(response.Body); err != nil {
		return 0, nil
	}
	return response.StatusCode, answer
}

func get(address string) []byte {
	status, answer := request(http.MethodGet, address, nil)
	if status != http.StatusOK {
		check(fmt.Errorf("%s answered %d", address, status))
	}
	return answer
}

func startHub(place, address string) (server *exec.Cmd, site string) {
	server = exec.Command("bin/benchpad", "serve", "--store", place, "--addr", address, "--upload-rate", "10000000")
	out := must(server.StdoutPipe())
	check(server.Start())
	return server, strings.Fields(must(bufio.NewReader(out).ReadString('\n')))[3]
}

func kill(server *exec.Cmd) {
	check(server.Process.Kill())
	_ = server.Wait() // It was killed.
}

// entryLike makes up a machine, whose ratios are the real ones with a spread of 25%.
func entryLike(model pool.Entry, subject string) pool.Entry {
	made := pool.Entry{Job: model.Job, Reading: pool.Reading{
		Runtime: []string{"Chromium 156", "Firefox 153", "Safari 19", "native"}[rand.N(4)], Arch: []string{"amd64", "arm64", ""}[rand.N(3)], Cores: 8,
	}}
	made.Job.Subject = subject
	for _, figure := range model.Figures {
		ratio := figure.Ratio * math.Exp(rand.NormFloat64()/4)
		made.Figures = append(made.Figures, pool.Figure{Ratio: ratio, Verdict: map[bool]result.Verdict{true: result.Faster, false: result.Slower}[ratio < 1]})
	}
	return made
}

func measureStore(name, place string) []finding {
	measured := document("events --mode quick")
	entry := must(pool.EntryOf(measured))
	kept := must(store.Open(context.Background(), place, true))
	defer kept.Close()
	server, site := startHub(place, "127.0.0.1:0")
	findings := []finding{poolReads(kept, site, entry), linkRate(site, must(hub.Shorten(context.Background(), site, measured)))}
	findings = append(findings, uploadsThroughAKill(kept, place, site, server, entry))
	for i := range findings {
		findings[i].measure = name + ": " + findings[i].measure
	}
	return findings
}

func poolReads(kept *store.Store, site string, entry pool.Entry) finding {
	var addresses []string
	for _, size := range []int{100, 100_000} {
		entries, subject := map[string]pool.Entry{}, fmt.Sprint("pool of ", size)
		for i := range size {
			entries[store.EntryID(fmt.Sprint(subject, "/", i))] = entryLike(entry, subject)
		}
		check(kept.PutEntries(context.Background(), entries))
		addresses = append(addresses, site+"pool/"+entryLike(entry, subject).Job.ID())
	}
	var times [2][]float64
	var bytes int
	for turn := range 2000 {
		start := time.Now()
		bytes = len(get(addresses[turn%2]))
		times[turn%2] = append(times[turn%2], time.Since(start).Seconds())
	}
	ratio := median(times[1]) / median(times[0])
	return finding{"reading a pool of 100,000, over one of 100", fmt.Sprintf("%.2f×, %.1f kB", ratio, float64(bytes)/1e3), "2×, 20 kB", ratio <= 2 && bytes < 20_000}
}

func linkRate(site, short string) finding {
	served := func(address string) float64 {
		var count atomic.Int64
		var clients sync.WaitGroup
		end := time.Now().Add(time.Second)
		for range 16 {
			clients.Go(func() {
				for ; time.Now().Before(end); count.Add(1) {
					get(address)
				}
			})
		}
		clients.Wait()
		return float64(count.Load())
	}
	var links, pages float64
	for range 5 {
		links, pages = links+served(short), pages+served(site)
	}
	return finding{"short links a second, over the static page", fmt.Sprintf("%.2f× (%.0f a second)", links/pages, links/5), "0.5×", links/pages >= 0.5}
}

// uploadsThroughAKill has each client try again until it is answered, as a reader would.
func uploadsThroughAKill(kept *store.Store, place, site string, server *exec.Cmd, entry pool.Entry) finding {
	const uploads, subject = 10_000, "uploads"
	var acknowledged, repeated atomic.Int64
	var clients sync.WaitGroup
	tokenOf := func(number int) string { return fmt.Sprintf("%032d", number) }
	start := time.Now()
	for first := range crowdSize {
		clients.Go(func() {
			for number := first; number < uploads; number += crowdSize {
				body := must(json.Marshal(entryLike(entry, subject)))
				for tries := 0; ; tries++ {
					if status, _ := request(http.MethodPut, site+"pool/results/"+tokenOf(number), body); status == http.StatusOK {
						repeated.Add(int64(min(1, tries)))
						break
					}
					time.Sleep(200 * time.Millisecond)
				}
				acknowledged.Add(1)
			}
		})
	}
	for acknowledged.Load() < uploads/2 {
		time.Sleep(time.Millisecond)
	}
	kill(server)
	server, _ = startHub(place, strings.Trim(strings.TrimPrefix(site, "http:"), "/"))
	defer kill(server)
	clients.Wait()
	took, id := time.Since(start), entryLike(entry, subject).Job.ID()

	stored, lost := map[string]bool{}, 0
	check(kept.Export(context.Background(), func(record store.Record) error { stored[record.ID] = record.Pool == id; return nil }))
	for number := range uploads {
		if !stored[store.EntryID(tokenOf(number))] {
			lost++
		}
	}
	var summary pool.Summary
	check(json.Unmarshal(get(site+"pool/"+id), &summary))
	twice := summary.Groups[0].Machines - (uploads - lost)
	figure := fmt.Sprintf("%d lost, %d counted twice, %d sent again; %.0f a second", lost, twice, repeated.Load(), uploads/took.Seconds())
	return finding{"10,000 uploads from 200 clients, with a kill -9", figure, "0, 0", lost == 0 && twice == 0}
}
