package main

import (
	"errors"
	"html/template"
	"os"
	"regexp"
	"strings"

	"benchpad/build/article"
	"benchpad/internal/site/publish"
)

var styleAttribute = regexp.MustCompile(` style="([^"]*)"`)

// addArticle adds the example post, which embeds its demo with the snippet that any author would get.
func (a *assembly) addArticle(icon publish.Asset) {
	post, shown, err := article.Read()
	snippets, failure := shown.Snippets("./")
	a.err = errors.Join(a.err, err, failure)
	before, after, _ := strings.Cut(post.Markdown, article.Shortcode)
	a.addPage("article.html", "pages/article/index.html", publish.Preview{Title: post.Title, Description: post.Description}, map[string]any{
		"Icon":    icon.Path,
		"Style":   a.add("article.css", a.keep(os.ReadFile(article.Folder+"static/style.css"))).Path,
		"Script":  template.HTML(snippets.Script),
		"Content": a.fromMarkdown(before) + template.HTML(snippets.Element) + a.fromMarkdown(after),
		"Policy": "default-src 'none'; script-src 'self'; frame-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; " +
			"style-src 'self' 'unsafe-hashes' " + hashSource([]byte(styleAttribute.FindStringSubmatch(snippets.Element)[1])),
	})
}
