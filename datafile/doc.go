// Package datafile writes a run's data for analysis: its statistics over time, and a
// table of any component over time. Rows are streamed, so memory does not grow with them.
//
// A [Writer] is a format. [NewCSV] makes one, and package datafile/parquet another. A
// [Recorder] takes rows from a simulation, and a [Provenance] says what made them.
package datafile
