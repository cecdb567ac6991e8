// Package publish writes the playground, or one demo, as static files.
//
// [Whole] lists the playground's files as a [Folder]. For one demo, a [Kit] is the site's files that any demo
// needs, and [Kit.Fill] adds those of the author's [Order]. [Write] saves a folder, and replaces only the
// files of an earlier export.
package publish
