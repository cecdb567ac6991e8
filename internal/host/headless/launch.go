package headless

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"benchpad/internal/host/subprocess"
	"benchpad/internal/site/server"
)

// A new profile would otherwise spend the run updating itself and calling home.
var chromiumFlags = []string{
	"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--no-default-browser-check",
	"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-extensions",
	"--disable-breakpad", "--password-store=basic", "--use-mock-keychain", "--no-proxy-server",
	// Drawing the address bar's hidden menu takes a core for a second.
	"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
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

// A tab is a headless browser on a page that is served from loopback.
type tab struct {
	process    *subprocess.Process
	profile    string
	stopServer context.CancelFunc
}

// open serves handler on a free loopback port, and points the browser at page there.
func (b Browser) open(handler http.Handler, page string) (*tab, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	ctx, stopServer := context.WithCancel(context.Background())
	go server.Serve(ctx, listener, handler, 0) //nolint:errcheck // A page that cannot load is reported as silent.
	t := &tab{stopServer: stopServer}
	if err := t.launch(b, "http://"+listener.Addr().String()+page); err != nil {
		t.close()
		return nil, fmt.Errorf("starting %s: %w", b.path, err)
	}
	return t, nil
}

func (t *tab) launch(b Browser, url string) error {
	parent, err := filepath.Abs(b.profileParent())
	if err != nil {
		return err
	}
	if t.profile, err = os.MkdirTemp(parent, "benchpad-"); err != nil {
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
	// A killed browser cannot clear its temporary files, so they go where close will.
	cmd.Env = append(os.Environ(), "TMPDIR="+t.profile)
	t.process, err = subprocess.Start(cmd)
	return err
}

func (b Browser) profileParent() string {
	// Ubuntu's Firefox is a snap, which has a temporary folder of its own and cannot see ours.
	home, _ := os.UserHomeDir() // Without one there is no such folder.
	snap := filepath.Join(home, "snap", "firefox", "common")
	if _, missing := os.Stat(snap); missing == nil && b.isFirefox {
		return snap
	}
	// Chromium puts a socket in it, whose whole path must fit in 108 bytes.
	if runtime.GOOS == "linux" && len(os.TempDir()) > 40 {
		return "/tmp"
	}
	return os.TempDir()
}

// ended is closed if the browser ends by itself.
func (t *tab) ended() <-chan struct{} { return t.process.Done() }

// endingError says how the browser ended, with its last words.
func (t *tab) endingError() error {
	ending := t.process.Ending()
	output := strings.TrimSpace(t.process.Output())
	if output == "" {
		return fmt.Errorf("the browser ended (%s)", ending)
	}
	return fmt.Errorf("the browser ended (%s): %q", ending, output[strings.LastIndexByte(output, '\n')+1:])
}

// close ends the browser and the server, and removes the profile.
func (t *tab) close() {
	if t.process != nil {
		t.process.Kill()
	}
	t.stopServer()
	// The browser's children may write for a moment more as they die.
	for attempt := 0; os.RemoveAll(t.profile) != nil && attempt < 20; attempt++ {
		time.Sleep(50 * time.Millisecond)
	}
}
