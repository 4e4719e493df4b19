package inspect

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
)

// A Padding tells of a type whose values must be repacked to be hashed, and how
// to fix that.
type Padding struct {
	Part     string `json:"part"`
	Size     int    `json:"size"` // in memory
	DataSize int    `json:"data_size"`
	// Order lists the fields so that no gap is left between them. It is empty
	// if they are in such an order.
	Order []string `json:"order"`
	// Filler is how many bytes are then left at the end.
	Filler int `json:"filler"`
	// Inner lists the fields that have padding of their own.
	Inner []string `json:"padded_fields"`
}

// PaddingIn looks at the parts that have many values.
func PaddingIn(world ecs.Reader) []Padding {
	all := []Padding{}
	for _, part := range world.Parts() {
		t := plain.TypeOf(part.Zero)
		if (part.Kind == ecs.KindComponent || part.Kind == ecs.KindLists) && t.Size != t.Stride && t.Size > 0 && !t.HasAbsent() {
			all = append(all, paddingOf(part.Name, t))
		}
	}
	return all
}

func paddingOf(part string, t *plain.Type) Padding {
	p := Padding{Part: part, Size: t.Stride, DataSize: t.Size, Order: []string{}, Inner: []string{}}
	record := t.Go()
	for record.Kind() == reflect.Array {
		record = record.Elem()
	}
	var fields []reflect.StructField
	size, gaps := 0, false
	for field := range record.Fields() {
		if field.Name == "_" {
			continue
		}
		gaps = gaps || int(field.Offset) != size
		fields, size = append(fields, field), size+int(field.Type.Size())
		if inner, err := plain.Of(field.Type); err == nil && inner.Size != inner.Stride {
			p.Inner = append(p.Inner, field.Name)
		}
	}
	slices.SortStableFunc(fields, func(a, b reflect.StructField) int { return b.Type.Align() - a.Type.Align() })
	for i := 0; gaps && i < len(fields); i++ {
		p.Order = append(p.Order, fields[i].Name)
	}
	p.Filler = -size & (record.Align() - 1)
	return p
}

// Remedy says how to get rid of it.
func (p Padding) Remedy() string {
	var steps []string
	if len(p.Order) > 0 {
		steps = append(steps, "order the fields "+strings.Join(p.Order, ", "))
	}
	if p.Filler > 0 {
		steps = append(steps, fmt.Sprintf("end with a field such as Spare [%d]uint8", p.Filler))
	}
	if len(p.Inner) > 0 {
		steps = append(steps, "fix the type of "+strings.Join(p.Inner, ", "))
	}
	if len(steps) == 0 {
		return "name or remove its fields called _"
	}
	return strings.Join(steps, "; ")
}
