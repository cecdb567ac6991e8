package native

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"benchpad/internal/engine"
)

// If freezeVariable is off in the environment, Linux does as the other systems do.
const freezeVariable = "BENCHPAD_FREEZE"

// longestStirNs is more than an idle thread takes to handle the two signals.
const longestStirNs = 100e3

// newFreezing returns what makes a runner an [engine.Freezer], if the kernel keeps the accounts for that.
func newFreezing() func(*conn) engine.Conn {
	var allowed, shared unix.CPUSet
	var cpu uint32
	_, _, failure := unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&cpu)), 0, 0)
	accounts, _ := os.ReadFile("/proc/self/schedstat") // A kernel without them has no such file, or only zeros.
	if failure != 0 || unix.SchedGetaffinity(0, &allowed) != nil || len(bytes.Trim(accounts, "0 \n")) == 0 || os.Getenv(freezeVariable) == "off" {
		return func(c *conn) engine.Conn { return c }
	}
	shared.Set(int(cpu))
	return func(c *conn) engine.Conn {
		return &freezer{conn: c, id: c.process.ID(), allowed: &allowed, shared: &shared, thawedAt: time.Now()}
	}
}

// A freezer stops its process with SIGSTOP. Each call may find the process gone, which its conn reports.
type freezer struct {
	*conn
	id int
	// shared is the one CPU for threads that are pinned.
	allowed, shared *unix.CPUSet
	// threads and clockNs are as of the last freeze. busiest is the thread that did most before it.
	threads  map[int]account
	clockNs  float64
	busiest  int
	thawedAt time.Time
	// latelyNs is how long the recent turns have had work for a CPU, and mainThread the one that did most of it, if any.
	latelyNs   float64
	mainThread int
}

// An account has how long a thread has run, how long it has waited for a CPU, and how long it has run in the recent turns.
type account struct{ ranNs, queuedNs, latelyNs float64 }

func (f *freezer) Thaw(pinning engine.Pinning) {
	// A new thread inherits its parent's CPUs, so all are set.
	for thread := range f.threads {
		cpus := f.allowed
		if pinning == engine.PinAll || pinning == engine.PinBusiest && thread == f.mainThread {
			cpus = f.shared
		}
		_ = unix.SchedSetaffinity(thread, cpus)
	}
	if pinning == engine.PinAll {
		f.latelyNs = 0
	}
	f.thawedAt = time.Now()
	f.signal(unix.SIGCONT)
}

func (f *freezer) Freeze() engine.Usage {
	usage := engine.Usage{WasAsleep: f.isAsleep(), WallNs: float64(time.Since(f.thawedAt))}
	f.signal(unix.SIGSTOP)
	for errors.Is(unix.Waitid(unix.P_PID, f.id, new(unix.Siginfo), unix.WSTOPPED|unix.WEXITED|unix.WNOWAIT, nil), unix.EINTR) {
		continue
	}
	return f.complete(usage)
}

func (f *freezer) Account() engine.Usage {
	usage := engine.Usage{WallNs: float64(time.Since(f.thawedAt))}
	f.thawedAt = time.Now()
	return f.complete(usage)
}

func (f *freezer) IdleNs() (idleNs float64) {
	const tickNs = 10e6
	stat, _ := os.ReadFile("/proc/stat")
	for line := range strings.Lines(string(stat)) {
		var cpu int
		var busy, idle, awaitingDisk float64
		// The line of all CPUs has a space where the others have their number.
		_, err := fmt.Sscanf(line, "cpu%d %f %f %f %f %f", &cpu, &busy, &busy, &busy, &idle, &awaitingDisk)
		if err == nil && !strings.HasPrefix(line, "cpu ") && f.allowed.IsSet(cpu) {
			idleNs += (idle + awaitingDisk) * tickNs
		}
	}
	return idleNs
}

// complete adds what the threads have done since their accounts were last read.
func (f *freezer) complete(usage engine.Usage) engine.Usage {
	// This is clock_getcpuclockid.
	var clock unix.Timespec
	if unix.ClockGettime(int32(^f.id<<3|2), &clock) == nil {
		usage.CPUNs, f.clockNs = float64(clock.Nano())-f.clockNs, float64(clock.Nano())
	}
	usage.CPUClockNs = f.clockNs
	was := f.threads
	f.threads = f.readAccounts()
	for thread, is := range f.threads {
		if ranNs := is.ranNs - was[thread].ranNs; ranNs > usage.BusiestNs {
			usage.BusiestNs, f.busiest = ranNs, thread
		}
	}
	for thread, is := range f.threads {
		// An idle thread queues too, if only to be stopped. So each counts by its share of the work.
		ranNs := is.ranNs - was[thread].ranNs
		usage.QueuedNs += (is.queuedNs - was[thread].queuedNs) * ranNs / max(1, usage.BusiestNs)
		if ranNs < longestStirNs && thread != f.busiest {
			usage.StirredNs += ranNs
		}
	}
	f.findMainThread(was, max(usage.CPUNs, usage.WallNs-usage.QueuedNs))
	return usage
}

// findMainThread goes by the last few turns, so that one with a collection in it does not set the benchmark's thread free.
func (f *freezer) findMainThread(was map[int]account, turnNs float64) {
	const mainShare = 0.7
	kept := 0.75
	if f.latelyNs == 0 {
		kept = 0
	}
	f.latelyNs, f.mainThread = kept*f.latelyNs+turnNs, 0
	for thread, is := range f.threads {
		if is.latelyNs = kept*was[thread].latelyNs + is.ranNs - was[thread].ranNs; is.latelyNs > mainShare*f.latelyNs {
			f.mainThread = thread
		}
		f.threads[thread] = is
	}
}

// signal goes by way of the thread that is at work, since any other would first have to wait for a CPU.
func (f *freezer) signal(signal unix.Signal) {
	select {
	case <-f.process.Done():
	default:
		if f.busiest == 0 || unix.Tgkill(f.id, f.busiest, signal) != nil {
			_ = unix.Kill(f.id, signal)
		}
	}
}

func (f *freezer) readAccounts() map[int]account {
	accounts := map[int]account{}
	entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", f.id))
	for _, entry := range entries {
		var a account
		thread, _ := strconv.Atoi(entry.Name())
		if _, err := fmt.Sscan(string(f.read(thread, "schedstat")), &a.ranNs, &a.queuedNs); err == nil {
			accounts[thread] = a
		}
	}
	return accounts
}

func (f *freezer) isAsleep() bool {
	isReady := func(thread int) bool {
		stat := f.read(thread, "stat")
		return bytes.HasPrefix(stat[bytes.LastIndexByte(stat, ')')+1:], []byte(" R"))
	}
	if isReady(f.busiest) {
		return false
	}
	for thread := range f.readAccounts() {
		if isReady(thread) {
			return false
		}
	}
	return true
}

func (f *freezer) read(thread int, name string) []byte {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%d/%s", f.id, thread, name))
	return text
}

func (f *freezer) Close() {
	f.Thaw(engine.PinNone)
	f.conn.Close()
}
