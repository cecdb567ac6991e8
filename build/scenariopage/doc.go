// Package scenariopage makes what a scenario's page shows before any run, so that the page needs no
// WebAssembly for it.
//
// [Of] collects the [Details]: each variant's source, from package listing, and the native result in the
// folder recorded. [Details.Compile] adds the compiler's marks and the assembly.
package scenariopage
