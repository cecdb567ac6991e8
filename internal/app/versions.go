package app

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchpad/internal/toolchain/gotool"
)

// AddGoVersions reads a list for [Job.GoVersions].
var AddGoVersions = gotool.AddVersions

// addGoVersions makes a build of the job's code for each of its versions of Go.
func (s *session) addGoVersions() error {
	switch {
	case s.GoVersions == nil:
		return nil
	case s.IsOfScenario():
		return errors.New("--go is for a question or your own code: a scenario is built into this program")
	case len(s.Builds) > 1 || s.Engine.Sweep != nil || s.Engine.Profile:
		return errors.New("--go does not go with an old version, a sweep of a flag, or a profile")
	}
	code := s.Builds[0]
	if s.Builds = nil; code.Source != nil {
		code.Source = new(*code.Source)
		code.Source.Go = ""
	}
	for _, version := range s.GoVersions {
		s.Builds = append(s.Builds, Build{Source: code.Source, Name: version, Settings: withGo(version)})
	}
	return nil
}

// withGo is the settings that choose a version, if there is one.
func withGo(version string) []string {
	if version == "" {
		return nil
	}
	return []string{"GOTOOLCHAIN=go" + version}
}

// keepBuilt leaves out the versions of Go that have an error, and says why. It fails only if all have one.
func (s *session) keepBuilt(p programs, errs []error) (programs, error) {
	if p.main() == nil {
		return p, fmt.Errorf("with Go %s: %w", s.checkouts[len(errs)-1].Name, errs[len(errs)-1])
	}
	p.checkouts = slices.Clone(p.checkouts)
	for at, err := range slices.Backward(errs) {
		if err != nil {
			s.Note("Go %s is left out: %s", p.checkouts[at].Name, strings.Join(strings.Fields(err.Error()), " "))
		}
		if p.byBuild[at] == nil {
			p.checkouts, p.byBuild = slices.Delete(p.checkouts, at, at+1), slices.Delete(p.byBuild, at, at+1)
		}
	}
	p.isOverGo = len(p.byBuild) > 1
	return p, nil
}
