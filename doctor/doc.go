// Package doctor traces a divergence to its tick, system, field and cause.
//
// It learns everything from probes: processes that play a replay on request
// and run [Serve]. [Diagnose] has them play it under one variation after
// another, until some run diverges from the others. It then traces that tick on
// both sides, and names the cause from the variation that made the difference.
//
// docs/how-to/doctor.md is the manual, and docs/spec/doctor-protocol.md specifies the protocol.
package doctor
