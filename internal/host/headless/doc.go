// Package headless runs a job in a headless browser, for benchpad run --browser.
//
// [Find] locates Chromium or Firefox. [Browser.Run] serves the site on a loopback port and opens
// web/src/pages/headless there, with a temporary profile. That page runs the engine as the playground does,
// and posts its progress and result back.
package headless
