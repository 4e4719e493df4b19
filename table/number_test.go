package table

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/fixed"
)

type loan struct {
	Amount int64 `table:",cents"`
	Risk   double.Num
	Rate   fixed.Num
}

func TestMoneyAndDoublesAreReadExactly(t *testing.T) {
	for _, text := range []string{
		"amount,risk,rate\n19.99,1.5e-12,0.25\n\"1,234.50\",2e30,0\n",
		"Amount;Risk;Rate\r\n19,99;1,5E-12;25%\r\n1.234,5;2E+30;0\r\n",
	} {
		packed, err := Pack[loan](fstest.MapFS{"loans.csv": {Data: []byte(text)}}, "loans.csv")
		if rows, _ := Parse[loan]("loans", packed); fmt.Sprint(rows) != "[{1999 1.5e-12 0.25} {123450 2e30 0}]" {
			t.Errorf("%q gives %v, %v", text, rows, err)
		}
	}
	for row, want := range map[string]string{
		"19.995,0,0": `"amount": amount "19.995" has a fraction of a cent`, "1,1e-999,0": `"risk": 1e-999 is too near to zero`, "1,0,1e-10": `"rate": 1e-10 is too fine`,
	} {
		if _, err := Parse[loan]("loans.csv", []byte("amount,risk,rate\n"+row)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v", row, err)
		}
	}
}
