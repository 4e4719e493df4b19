package jsonsplit_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/isotick/isotick/internal/jsonsplit"
)

// rebuild decodes a value with this package, as encoding/json would with UseNumber.
func rebuild(text string) any {
	switch text[0] {
	case '{':
		object := map[string]any{}
		for key, value := range jsonsplit.Members(text) {
			object[jsonsplit.Unquoted(key)] = rebuild(value)
		}
		return object
	case '[':
		array := []any{}
		for _, value := range jsonsplit.Elements(text) {
			array = append(array, rebuild(value))
		}
		return array
	case '"':
		return jsonsplit.Unquoted(text)
	}
	if word, ok := map[string]any{"true": true, "false": false, "null": nil}[text]; ok {
		return word
	}
	return json.Number(text)
}

func FuzzAgreesWithEncodingJSON(f *testing.F) {
	f.Add(`{ "a\"]" : [1 ,-2.5e3,{}, [ ],"\\",null] ,"":{"b":true,"\u00e9":"} ,:"}}`)
	f.Add("[\t[[0]]\r\n]")
	f.Fuzz(func(t *testing.T, text string) {
		if !json.Valid([]byte(text)) || !utf8.ValidString(text) {
			return
		}
		var want any
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(&want); err != nil {
			t.Fatal(err)
		}
		if got := rebuild(strings.TrimSpace(text)); !reflect.DeepEqual(got, want) {
			t.Errorf("got %#v, want %#v", got, want)
		}
	})
}
