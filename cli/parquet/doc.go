// Package parquet lets a program's run and sweep commands write files that end in
// .parquet. Import it for that alone:
//
//	import _ "github.com/isotick/isotick/cli/parquet"
package parquet
