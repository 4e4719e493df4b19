package ecs

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/isotick/isotick/internal/plain"
)

// A schema is a model of a type: a scalar, an array of one member, or a struct. The
// id of a field stays through every change, and says which value belongs in it.
type schema struct {
	id      int
	name    string
	scalar  reflect.Type
	length  int
	members []*schema
}

var (
	signedTypes   = []reflect.Type{reflect.TypeFor[int8](), reflect.TypeFor[int16](), reflect.TypeFor[int32](), reflect.TypeFor[int64]()}
	unsignedTypes = []reflect.Type{reflect.TypeFor[uint8](), reflect.TypeFor[uint16](), reflect.TypeFor[uint32](), reflect.TypeFor[uint64]()}
	integerTypes  = slices.Concat(signedTypes, unsignedTypes)
)

// A patcher makes and changes schemas, and notes what it did.
type patcher struct {
	*rand.Rand
	ids int

	touched        []string // the names of the fields that may be refused
	lossy, renamed bool
}

func (p *patcher) field(depth int) *schema {
	p.ids++
	s := &schema{id: p.ids, name: fmt.Sprintf("F%dx", p.ids)}
	switch kind := p.IntN(5); {
	case depth == 0 || depth < 3 && kind == 0:
		for range 2 + p.IntN(3) {
			s.members = append(s.members, p.field(depth+1))
		}
	case depth < 3 && kind == 1:
		s.length, s.members = 2+p.IntN(2), []*schema{p.field(depth + 1)}
		for element := s; element.length > 0; element = element.members[0] {
			element.members[0].name = s.name
		}
	default:
		s.scalar = integerTypes[p.IntN(len(integerTypes))]
	}
	return s
}

func (s *schema) clone() *schema {
	c := *s
	c.members = nil
	for _, m := range s.members {
		c.members = append(c.members, m.clone())
	}
	return &c
}

func (s *schema) all() []*schema {
	all := []*schema{s}
	for _, m := range s.members {
		all = append(all, m.all()...)
	}
	return all
}

// change makes one change. A field that takes the place and type of one that has gone
// counts as renamed, so new fields are bools, and at most one field is renamed.
func (p *patcher) change(root *schema) {
	all := root.all()
	s := all[p.IntN(len(all))]
	switch kind, i := p.IntN(6), p.IntN(max(len(s.members), 1)); {
	case s.scalar != nil && s.scalar.Kind() != reflect.Bool:
		s.scalar = integerTypes[p.IntN(len(integerTypes))]
	case s.scalar != nil:
	case s.length > 0:
		s.length = 1 + p.IntN(4)
	case kind < 2:
		p.Shuffle(len(s.members), func(i, j int) { s.members[i], s.members[j] = s.members[j], s.members[i] })
	case kind < 4:
		p.ids++
		s.members = slices.Insert(s.members, i, &schema{id: p.ids, name: fmt.Sprintf("F%dx", p.ids), scalar: reflect.TypeFor[bool]()})
	case kind == 4 && len(s.members) > 1:
		s.members = slices.Delete(s.members, i, i+1)
	case !p.renamed:
		p.renamed, p.touched = true, append(p.touched, s.members[i].name)
		s.members[i].name += "New"
	}
}

// judge compares two schemas by their ids.
func (p *patcher) judge(before, after *schema) {
	now := after.all()
	for _, old := range before.all() {
		i := slices.IndexFunc(now, func(s *schema) bool { return s.id == old.id })
		if i < 0 || now[i].length < old.length || old.scalar != nil && !holds(now[i].scalar, old.scalar) {
			p.lossy, p.touched = true, append(p.touched, old.name)
		}
	}
}

func holds(wide, narrow reflect.Type) bool {
	return wide == narrow || wide.Size() > narrow.Size() && (slices.Contains(signedTypes, wide) || slices.Contains(unsignedTypes, narrow))
}

func (s *schema) goType() reflect.Type {
	switch {
	case s.scalar != nil:
		return s.scalar
	case s.length > 0:
		return reflect.ArrayOf(s.length, s.members[0].goType())
	}
	var fields []reflect.StructField
	for _, m := range s.members {
		fields = append(fields, reflect.StructField{Name: m.name, Type: m.goType()})
	}
	return reflect.StructOf(fields)
}

// scalars visits each scalar of a value, with a key made of ids and indices.
func (s *schema) scalars(v reflect.Value, key string, visit func(key string, v reflect.Value)) {
	switch key = fmt.Sprint(key, "/", s.id); {
	case s.scalar != nil:
		visit(key, v)
	case s.length > 0:
		for i := range s.length {
			s.members[0].scalars(v.Index(i), fmt.Sprint(key, "#", i), visit)
		}
	default:
		for i, m := range s.members {
			m.scalars(v.Field(i), key, visit)
		}
	}
}

// A modelled world has a component, a resource and a list of one schema.
type modelled struct {
	*World
	schema    *schema
	component *component
	resource  *resource
	lists     *listStore
}

// newModelled does what the Register functions do, for a type made at run time.
func newModelled(t *testing.T, s *schema) *modelled {
	typ, err := plain.Of(s.goType())
	if err != nil {
		t.Fatal(err)
	}
	w := NewWorld()
	m := &modelled{World: w, schema: s, component: &Register[bool](w, "unit").component}
	m.resource, m.lists = &RegisterResource(w, "boss", false).resource, &RegisterLists[bool](w, "bag").listStore
	*m.lists = newListStore(describe(w, "bag", KindLists, typ))
	m.component.described, m.resource.described = describe(w, "unit", KindComponent, typ), describe(w, "boss", KindResource, typ)
	m.resource.data = reflect.New(typ.Go()).UnsafePointer()
	w.rememberSetUp()
	return m
}

const modelledValues = 3

func (m *modelled) scalars(visit func(key string, v reflect.Value)) {
	typ := m.resource.typ
	value := func(key string, at unsafe.Pointer) { m.schema.scalars(reflect.NewAt(typ.Go(), at).Elem(), key, visit) }
	value("boss", m.resource.data)
	for i := range modelledValues {
		value(fmt.Sprint("unit", i), m.component.find(Entity{uint32(i), 1}))
		value(fmt.Sprint("bag", i), unsafe.Add(m.lists.bodies[0].data, i*typ.Stride))
	}
}

// fill gives every scalar a random value, and returns them as text.
func (m *modelled) fill(random *rand.Rand) map[string]string {
	for range modelledValues {
		m.component.attach(m.Spawn())
	}
	list := m.lists.create(Entity{})
	m.lists.resize(list.entityIndex, list.generation, modelledValues)
	values := map[string]string{}
	m.scalars(func(key string, v reflect.Value) {
		v.Set(reflect.ValueOf(random.Uint64() | 1).Convert(v.Type()))
		values[key] = fmt.Sprint(v)
	})
	return values
}

func TestARandomPatchLoadsTheRightValuesOrIsRefusedByName(t *testing.T) {
	trials, loaded, refused := 3000, 0, 0
	if testing.Short() {
		trials = 300
	}
	for seed := range uint64(trials) {
		p := &patcher{Rand: rand.New(rand.NewPCG(seed, 16))}
		before := p.field(0)
		after := before.clone()
		for range 1 + p.IntN(4) {
			p.change(after)
		}
		p.judge(before, after)
		old, patched := newModelled(t, before), newModelled(t, after)
		values := old.fill(p.Rand)
		data, err := old.MarshalBinary()
		if err != nil {
			t.Fatal(err)
		}
		about := fmt.Sprintf("seed %d, from %s to %s", seed, old.resource.namedLayout(), patched.resource.namedLayout())
		if err := patched.UnmarshalBinary(data); err != nil {
			if refused++; !slices.ContainsFunc(p.touched, func(name string) bool { return strings.Contains(err.Error(), name) }) {
				t.Fatalf("%s: %v", about, err)
			}
			continue
		}
		if loaded++; p.lossy {
			t.Fatalf("%s: data was lost without a word", about)
		}
		patched.scalars(func(key string, v reflect.Value) {
			if want, kept := values[key]; kept && want != fmt.Sprint(v) || !kept && !v.IsZero() {
				t.Fatalf("%s: %s is %v, want %q", about, key, v, want)
			}
		})
	}
	if loaded < trials/5 || refused < trials/5 {
		t.Errorf("%d were loaded and %d refused", loaded, refused)
	}
}
