// Package native hosts runners as child processes. Requests and replies are
// lines of JSON on the child's standard input and output.
package native

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"benchpad/internal/engine"
	"benchpad/internal/runner"
	"benchpad/internal/subprocess"
)

// NewHost returns a host whose runners are this command, which must call [Serve].
func NewHost(memoryBudget int64, program string, args ...string) engine.Host {
	machine := engine.ThisMachine("native", runtime.NumCPU())
	machine.CPU = cpuName()
	return engine.Host{
		Start:        func() (engine.Conn, error) { return start(exec.Command(program, args...)) },
		Machine:      machine,
		MemoryBudget: memoryBudget,
		RunnerLimit:  memoryBudget,
	}
}

type conn struct {
	process  *subprocess.Process
	requests io.Writer
	messages chan engine.Message
	closed   chan struct{}
}

func start(cmd *exec.Cmd) (engine.Conn, error) {
	requests, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	// Not StdoutPipe, which would be closed before a dying runner's last reply is read.
	replies, childEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childEnd.Close()
	cmd.Stdout = childEnd
	process, err := subprocess.Start(cmd)
	if err != nil {
		replies.Close()
		return nil, err
	}
	c := &conn{process: process, requests: requests, messages: make(chan engine.Message), closed: make(chan struct{})}
	go c.read(replies)
	return c, nil
}

func (c *conn) read(replies io.ReadCloser) {
	defer replies.Close()
	deliver := func(message engine.Message) {
		select {
		case c.messages <- message:
		case <-c.closed:
		}
	}
	for lines := bufio.NewScanner(replies); lines.Scan(); {
		if _, reply, isReply := strings.Cut(lines.Text(), replyMark); isReply {
			deliver(engine.Message{Reply: []byte(reply)})
		}
	}
	ending := c.process.Ending()
	deliver(engine.Message{Ended: runner.CrashReason(c.process.Output(), ending)})
}

func (c *conn) Send(request []byte) {
	_, _ = c.requests.Write(append(slices.Clip(request), '\n')) // A dead runner is reported by read.
}

func (c *conn) Messages() <-chan engine.Message { return c.messages }

func (c *conn) Close() {
	close(c.closed)
	c.process.Kill()
}
