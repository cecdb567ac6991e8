// Package analysis turns samples into statistics, verdicts, warnings and the answer's sentence.
//
// [Describe] summarises each variant of a run, [Compare] relates them to a baseline, and [Diagnose] adds
// warnings. [DescribeSweep] and [DescribeWhole] do the same across the runs of a document. [Rebase] and
// [Rearrange] change a finished result without measuring again.
//
// Package stats has the formulas, and package arrange decides which rows are compared. Packages compare and
// reference put several results side by side.
package analysis
