package ecs

import "slices"

// grow inserts zeros for the fields that the resource at the decoder's place has
// gained since the snapshot was made.
func (d *decoder) grow() {
	if end := d.at + d.grown.Size; end <= len(d.data) {
		d.data = slices.Concat(d.data[:end], make([]byte, d.grown.Added), d.data[end:])
	}
}
