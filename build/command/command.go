// Package command runs the programs that the build relies on.
package command

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
)

// Output returns what a program prints, given these further variables. A failure carries its complaint.
func Output(env []string, program string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", program, args[0], err, &stderr)
	}
	return stdout, nil
}

// Go runs the go command.
func Go(env []string, args ...string) ([]byte, error) { return Output(env, "go", args...) }
