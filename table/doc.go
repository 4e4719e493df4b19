// Package table reads a designer's CSV or JSON into typed rows.
//
// A file gives the same rows however a spreadsheet saved it: with a byte order mark, with
// semicolons and decimal commas, with its columns in any order and letter case, with empty
// rows, or with a title above the header. Anything ambiguous is an [*Error] that names the
// file, the row and the column. Numbers are parsed exactly, so rules may call [Parse] in
// their Setup.
//
// [Parse] and [Read] fill a struct for each row. [Pack] makes an asset whose digest covers
// only the values. [ParseCells] is for a table whose columns are not known in advance.
//
//isotick:deterministic
package table
