// Package jsonl is the text form of a replay, one JSON object a line, and the
// scripts that are made of its tick rows. docs/reference/json-lines.md describes both.
package jsonl
