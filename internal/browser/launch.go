package browser

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"benchpad/internal/server"
	"benchpad/internal/subprocess"
)

// A new profile would otherwise spend the run updating itself and calling home.
var chromiumFlags = []string{
	"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--no-default-browser-check",
	"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-extensions",
	"--disable-breakpad", "--password-store=basic", "--use-mock-keychain", "--no-proxy-server",
	"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
}

const firefoxPreferences = `
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("app.update.enabled", false);
user_pref("app.normandy.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("toolkit.telemetry.enabled", false);
user_pref("browser.shell.checkDefaultBrowser", false);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.preonboarding.enabled", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.newtab.preload", false);
user_pref("browser.startup.homepage_override.mstone", "ignore");
`

// A Tab is a headless browser on a page that is served from loopback.
type Tab struct {
	process    *subprocess.Process
	profile    string
	stopServer context.CancelFunc
}

// Open serves handler on a free loopback port, and points the browser at page there.
func (b Browser) Open(handler http.Handler, page string) (tab *Tab, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	ctx, stopServer := context.WithCancel(context.Background())
	go server.Serve(ctx, listener, handler) //nolint:errcheck // A page that cannot load is reported as silent.
	tab = &Tab{stopServer: stopServer}
	if err := tab.launch(b, "http://"+listener.Addr().String()+page); err != nil {
		tab.Close()
		return nil, fmt.Errorf("starting %s: %w", b.path, err)
	}
	return tab, nil
}

func (t *Tab) launch(b Browser, url string) (err error) {
	if t.profile, err = os.MkdirTemp("", "benchpad-browser-"); err != nil {
		return err
	}
	var args []string
	if b.isFirefox {
		args = []string{"--headless", "--no-remote", "--profile", t.profile}
		if err := os.WriteFile(filepath.Join(t.profile, "user.js"), []byte(firefoxPreferences), 0o600); err != nil {
			return err
		}
	} else {
		args = append([]string{"--user-data-dir=" + t.profile}, chromiumFlags...)
		if os.Geteuid() == 0 {
			// Chromium refuses to start as root with its sandbox on.
			args = append(args, "--no-sandbox")
		}
	}
	cmd := exec.Command(b.path, append(args, url)...)
	// A killed browser cannot clear its temporary files, so they go where Close will.
	cmd.Env = append(os.Environ(), "TMPDIR="+t.profile)
	t.process, err = subprocess.Start(cmd)
	return err
}

// Ended is closed if the browser ends by itself.
func (t *Tab) Ended() <-chan struct{} { return t.process.Done() }

// EndingError says how the browser ended, with its last words.
func (t *Tab) EndingError() error {
	ending := t.process.Ending()
	output := strings.TrimSpace(t.process.Output())
	if output == "" {
		return fmt.Errorf("the browser ended (%s)", ending)
	}
	return fmt.Errorf("the browser ended (%s): %q", ending, output[strings.LastIndexByte(output, '\n')+1:])
}

// Close ends the browser and the server, and removes the profile.
func (t *Tab) Close() {
	if t.process != nil {
		t.process.Kill()
	}
	t.stopServer()
	// The browser's children may write for a moment more as they die.
	for attempt := 0; os.RemoveAll(t.profile) != nil && attempt < 20; attempt++ {
		time.Sleep(50 * time.Millisecond)
	}
}
