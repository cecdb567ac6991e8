//go:build unix

// Package postgres starts a private PostgreSQL server, for the tests and the benchmarks of the store.
package postgres

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
)

// A Server listens on loopback, and keeps its data in a temporary folder.
type Server struct {
	programs, folder string
	port             int
	owner            *syscall.Credential
}

// New makes one and starts it. The caller closes it.
func New() (*Server, error) {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // Debian keeps it off the PATH.
	if onPath, err := exec.LookPath("initdb"); err == nil && len(found) == 0 {
		found = append(found, onPath)
	}
	if len(found) == 0 {
		return nil, errors.New("initdb was not found on PATH: install PostgreSQL (on Debian, apt-get install postgresql)")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	listener.Close()
	s := &Server{programs: filepath.Dir(found[len(found)-1]), port: listener.Addr().(*net.TCPAddr).Port}
	if s.folder, err = os.MkdirTemp("", "postgres"); err == nil && os.Geteuid() == 0 {
		err = s.handToNobody()
	}
	if err == nil {
		err = s.run("initdb", "--no-sync", "--auth=trust", "--username=benchpad", "--encoding=UTF8", "--locale=C")
	}
	if err == nil {
		err = s.Start()
	}
	return s, err
}

// PostgreSQL refuses to run as root.
func (s *Server) handToNobody() error {
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return err
	}
	uid, _ := strconv.Atoi(nobody.Uid) // On Unix they are numbers.
	gid, _ := strconv.Atoi(nobody.Gid)
	s.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	return os.Chown(s.folder, uid, gid)
}

func (s *Server) run(program string, args ...string) error {
	cmd := exec.Command(filepath.Join(s.programs, program), args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = s.folder, append(os.Environ(), "PGDATA=data"), &syscall.SysProcAttr{Credential: s.owner}
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

// Start waits until it takes connections.
func (s *Server) Start() error {
	return s.run("pg_ctl", "start", "--wait", "--log=log", "-o", fmt.Sprintf("-p %d -h 127.0.0.1 -k ''", s.port))
}

// Crash ends it with no clean shutdown.
func (s *Server) Crash() error { return s.run("pg_ctl", "stop", "--wait", "--mode=immediate") }

// Create returns the address of a new database.
func (s *Server) Create(name string) (string, error) {
	address := fmt.Sprintf("postgres://benchpad@127.0.0.1:%d/%s?sslmode=disable", s.port, name)
	return address, s.run("createdb", "--host=127.0.0.1", "--username=benchpad", fmt.Sprint("--port=", s.port), name)
}

// Close ends it, and removes its data.
func (s *Server) Close() error { return errors.Join(s.Crash(), os.RemoveAll(s.folder)) }
