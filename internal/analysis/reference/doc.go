// Package reference shows whether a scenario's result holds elsewhere. It puts a visitor's run beside the
// recorded native run and the published figures, as ratios to one baseline.
//
// [OfVisit] and [OfRecording] make that table, which is an [Evidence]. [Natively] is its one-sentence form,
// and [NativeRatiosOf] is what an embedded demo needs of it.
package reference
