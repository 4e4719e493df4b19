// Package corpus holds files that releases have written, and the tests that each
// still opens whole. Files are added to testdata, and never changed or removed.
package corpus
