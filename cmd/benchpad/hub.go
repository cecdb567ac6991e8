package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"benchpad/internal/analysis/pool"
	"benchpad/internal/result"
	"benchpad/internal/site/hub"
	"benchpad/internal/site/publish"
	"benchpad/internal/site/store"
)

// A hubFlag is the address of a server with a store.
type hubFlag struct{ siteFlag }

func (h *hubFlag) Set(text string) error {
	err := h.siteFlag.Set(text)
	h.siteFlag = h.siteFlag[:strings.LastIndex(h.String(), "/")+1]
	return err
}

// storeOptions are serve's flags for a store.
type storeOptions struct {
	place, size string
	proxies     []string
	options     hub.Options
	limit       uint64
}

func (o *storeOptions) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&o.place, "store", "", "offer short links and pooled results, kept in this SQLite `file` or at this postgres:// address")
	flags.StringVar(&o.size, "store-size", "1GB", "with --store, the total `size` at which it takes no more uploads")
	flags.IntVar(&o.options.UploadsPerMinute, "upload-rate", 30, "with --store, the `number` of uploads that one client may make in a minute")
	flags.StringSliceVar(&o.proxies, "trusted-proxy", nil, "with --store, believe X-Forwarded-For from this `address` or network; repeat it for more")
}

func (o *storeOptions) check(flags *pflag.FlagSet) (err error) {
	if o.place == "" {
		for _, name := range []string{"store", "store-size", "upload-rate", "trusted-proxy"} {
			if flags.Changed(name) {
				return fmt.Errorf("--%s needs a store, as in --store benchpad.db", name)
			}
		}
	}
	if o.limit, err = humanize.ParseBytes(o.size); err != nil || int64(o.limit) < 1 {
		return fmt.Errorf("--store-size %q is not a size, such as 500MB", o.size)
	}
	if o.options.UploadsPerMinute < 1 {
		return errors.New("--upload-rate must be at least 1")
	}
	for _, text := range o.proxies {
		network, err := netip.ParsePrefix(text)
		if address, notOne := netip.ParseAddr(text); notOne == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return fmt.Errorf("--trusted-proxy %q is not an address or a network, such as 127.0.0.1 or 10.0.0.0/8", text)
		}
		o.options.Proxies = append(o.options.Proxies, network)
	}
	return nil
}

// open puts the hub in front of the site. The caller closes the store.
func (o *storeOptions) open(ctx context.Context, site http.Handler, files fs.FS, address string, log *slog.Logger) (http.Handler, *store.Store, error) {
	schema, err := fs.ReadFile(files, publish.SchemaName)
	if err != nil {
		return nil, nil, err
	}
	kept, err := store.Open(ctx, o.place, true)
	if err != nil {
		return nil, nil, err
	}
	kept.Limit, o.options.Address, o.options.Log = int64(o.limit), address, log
	handler, err := hub.Handler(site, kept, schema, o.options)
	return handler, kept, err
}

// addToPool does nothing without a hub.
func addToPool(command *cobra.Command, to hubFlag, results []result.Document) (problems error) {
	if to.siteFlag == "" {
		return nil
	}
	for _, document := range results {
		var own string
		entry, err := pool.EntryOf(document)
		if err == nil {
			own, err = hub.Add(command.Context(), to.String(), entry)
		}
		switch {
		case err == nil:
			note(command, "Its ratios and verdicts are in the pool of %s, as from %s, %s %s, %d cores.", entry.Job.Subject, entry.Runtime, entry.OS, entry.Arch, entry.Cores)
			note(command, "To take them back: curl -X DELETE %s", own)
		case errors.Is(err, hub.ErrNoAnswer):
			note(command, "If the result did arrive, this takes it back: curl -X DELETE %s", own)
		}
		problems = errors.Join(problems, within("--pool", within(document.NameAmong(results), err)))
	}
	return problems
}
