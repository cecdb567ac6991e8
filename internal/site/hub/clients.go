package hub

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

// clients holds addresses in memory only.
type clients struct {
	perMinute int
	limiters  *lru.Cache[netip.Prefix, *rate.Limiter]
}

func newClients(perMinute int) *clients {
	const most = 100_000
	limiters, _ := lru.New[netip.Prefix, *rate.Limiter](most) // Only a size under 1 is refused.
	return &clients{perMinute, limiters}
}

// take returns how long the client must wait, if it has had its share.
func (c *clients) take(client netip.Prefix) time.Duration {
	limiter := rate.NewLimiter(rate.Limit(c.perMinute)/60, c.perMinute)
	if known, isKnown, _ := c.limiters.PeekOrAdd(client, limiter); isKnown {
		limiter = known
	}
	if limiter.Allow() {
		return 0
	}
	return time.Minute / time.Duration(c.perMinute)
}

func addressIn(text string) netip.Addr {
	text = strings.TrimSpace(text)
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text) // All that is no address counts as one client.
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}

func (h *hub) isProxy(address netip.Addr) bool {
	return slices.ContainsFunc(h.Proxies, func(proxy netip.Prefix) bool { return proxy.Contains(address) })
}

// clientOf goes back through the forwarded addresses only as far as named proxies vouch for them.
func (h *hub) clientOf(r *http.Request) netip.Prefix {
	address := addressIn(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		if hop != "" && h.isProxy(address) {
			address = addressIn(hop)
		}
	}
	// One household has a whole IPv6 network.
	client, _ := address.Prefix(min(address.BitLen(), 64)) // The length fits.
	return client
}

// addressOf is the site's, with a slash at its end.
func (h *hub) addressOf(r *http.Request) string {
	switch {
	case h.Address != "":
		return h.Address[:strings.LastIndex(h.Address, "/")+1]
	case r.Header.Get("X-Forwarded-Proto") == "https" && h.isProxy(addressIn(r.RemoteAddr)):
		return "https://" + r.Host + "/"
	}
	return "http://" + r.Host + "/"
}
