package hub

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"net/http"
	"strings"

	"benchpad/internal/site/publish"
)

// A browser goes on to the long link. A chat runs no script, and so reads this page, which a redirect would take it past.
const forward = `location.replace(document.links[0].href)`

var pagePolicy = func() string {
	sum := sha256.Sum256([]byte(forward))
	return "default-src 'none'; base-uri 'none'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}()

const pageLayout = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>%[1]s · Benchpad</title>
%[2]s<meta property="og:url" content="%[3]s">
<main>
<h1>%[1]s</h1>
<p>%[4]s</p>
<p><a href="../%[5]s">Open it in Benchpad</a>, or take <a href="%[6]s.json">the result file</a> or <a href="%[6]s.txt">the long link</a>.</p>
</main>
<script>` + forward + `</script>
`

func pageOf(site, id string, found shared) string {
	own, title, answer := site+"s/"+id, fmt.Sprintf("%.200s", found.gist.Title), fmt.Sprintf("%.600s", found.gist.Answer)
	tags := publish.Preview{Title: title, Description: answer, Picture: own + ".png"}.Tags()
	return fmt.Sprintf(pageLayout, html.EscapeString(title), tags, html.EscapeString(own), html.EscapeString(answer), html.EscapeString(found.long), id)
}

const refusalLayout = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Benchpad</title>
<main>
<h1>This link cannot be opened</h1>
<p>%s.</p>
<p><a href="../">Go to Benchpad</a></p>
</main>
`

// refuse gives a page to a reader who has followed a short link, and a line of text to a program.
func refuse(w http.ResponseWriter, r *http.Request, reason string, status int) {
	if !strings.HasPrefix(r.URL.Path, "/s/") || !strings.Contains(r.Header.Get("Accept"), "text/html") {
		http.Error(w, reason, status)
		return
	}
	w.Header().Set("Content-Security-Policy", pagePolicy)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	fmt.Fprintf(w, refusalLayout, html.EscapeString(strings.ToUpper(reason[:1])+reason[1:]))
}
