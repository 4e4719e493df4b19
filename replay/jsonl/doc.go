// Package jsonl is the text form of a replay, one JSON object a line, and the
// scripts that are made of its tick rows. docs/guide/replays.md describes both.
package jsonl
