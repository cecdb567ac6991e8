// Package page runs the engine inside a web page, where each runner is a Web Worker.
//
// The page owns the workers and passes messages between them. [Serve] is the engine's side: it takes each
// [Command] from the page, and sends back each [Event]. The other side is web/src/wasm/engine.
package page
