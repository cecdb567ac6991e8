package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"benchpad/internal/host/local"
	"benchpad/internal/host/native"
	"benchpad/internal/result"
	"benchpad/internal/site"
	"benchpad/internal/site/publish"
	"benchpad/internal/site/server"
	"benchpad/internal/toolchain/goproxy"
	"benchpad/internal/toolchain/manifest"
)

const defaultAddress = "127.0.0.1:8080"

const noIsolationHelp = "leave out the cross-origin isolation headers, as most hosts do; the browser's timer gets coarser"

func serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "serve",
		Short:   "Serve the site",
		Example: "  benchpad serve\n  benchpad serve --native\n  benchpad serve --addr 0.0.0.0:8080    # reachable from a phone on the same network",
		Args:    cobra.NoArgs,
	}
	address := command.Flags().String("addr", defaultAddress, "the host and port to listen on")
	noIsolation := command.Flags().Bool("no-isolation", false, noIsolationHelp)
	isNative := command.Flags().Bool("native", false, "let the page run code natively on this machine; only at a loopback address")
	public := addSiteFlag(command)
	proxy := addProxyFlag(command, "this server, through your own Go, for this machine only")
	// make serve uses this to serve the scenarios while the toolchain is still being built.
	toolchain := command.Flags().String("toolchain", "", "")
	command.Flags().Lookup("toolchain").Hidden = true
	command.RunE = func(command *cobra.Command, _ []string) error {
		if _, _, err := net.SplitHostPort(*address); err != nil {
			return fmt.Errorf("--addr %q is not HOST:PORT, such as 127.0.0.1:8080", *address)
		}
		if *isNative && !local.IsLoopback(*address) {
			return fmt.Errorf("--native runs code on this machine, so --addr must be a loopback address such as %s, not %s", defaultAddress, *address)
		}
		files, err := site.Files()
		if err != nil {
			return failed(err)
		}
		if *toolchain != "" {
			files = manifest.Mount(files, os.DirFS(*toolchain))
		}
		if files, err = site.With(files, publish.Config{Address: public.String(), GoProxy: proxy.or(goproxy.Route[1:])}); err != nil {
			return failed(err)
		}
		listener, err := net.Listen("tcp", *address)
		if err != nil {
			return failed(fmt.Errorf("%w; choose another address with --addr", err))
		}
		routes, secret := http.NewServeMux(), ""
		if routes.Handle("/", server.Handler(files, !*noIsolation)); *proxy == "" {
			routes.Handle("GET "+goproxy.Route, local.OnlyOwnPage(goproxy.Handler()))
		}
		if *isNative {
			var running sync.RWMutex
			// A run that is under way has processes and files to clean up.
			defer running.Lock()
			runs := local.NewServer(func(ctx context.Context, order local.Order, show progressFunc) (result.Document, error) {
				running.RLock()
				defer running.RUnlock()
				document, err := place{memory: native.DefaultMemoryBudget()}.measureOrder(ctx, order, show)
				document.Scrub(privateWords(document)...)
				return document, err
			})
			routes.Handle(local.Route, runs)
			secret = "#/?native=" + runs.Secret
		}
		fmt.Fprintf(command.OutOrStdout(), "Benchpad is at http://%s/%s (Ctrl-C stops it)\n", listener.Addr(), secret)
		return failed(server.Serve(command.Context(), listener, routes))
	}
	return command
}
