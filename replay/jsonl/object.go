package jsonl

import (
	"encoding/json"

	"github.com/isotick/isotick/internal/jsonsplit"
	"github.com/isotick/isotick/replay/internal/jsonrow"
)

// A Member is a key and its value.
type Member struct {
	Key   string
	Value any // json.RawMessage, if it was read
}

// An Object is a JSON object that keeps its order.
type Object []Member

// MarshalJSON writes the members in order.
func (o Object) MarshalJSON() ([]byte, error) {
	out := []byte("{}")
	for _, m := range o {
		pair, err := json.Marshal(map[string]any{m.Key: m.Value})
		if err != nil {
			return nil, err
		}
		out = Merge(out, pair)
	}
	return out, nil
}

// UnmarshalJSON reads the members in order. Their keys must be distinct.
func (o *Object) UnmarshalJSON(data []byte) error {
	if _, err := jsonrow.Parse(string(data)); err != nil {
		return err
	}
	*o = Object{}
	for key, value := range jsonsplit.Members(string(data)) {
		*o = append(*o, Member{jsonsplit.Unquoted(key), json.RawMessage(value)})
	}
	return nil
}

// Merge appends the members of one compact JSON object to another.
func Merge(a, b []byte) []byte {
	if a = a[:len(a)-1]; len(a) > 1 && len(b) > 2 {
		a = append(a, ',')
	}
	return append(a, b[1:]...)
}
