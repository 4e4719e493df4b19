package filekind

// isProfile spares the browser gzip, since it writes no profiles.
func isProfile([]byte) bool { return false }
