// Package cluster gives a program's commands their --nats flag, which shares sweeps,
// verifying and a lobby between machines. Import it for that alone:
//
//	import _ "github.com/isotick/isotick/cli/cluster"
package cluster
