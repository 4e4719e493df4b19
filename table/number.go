package table

import (
	"slices"
	"strings"
)

// marks is what a file shows of how it writes numbers.
type marks struct {
	point, comma   bool // a number has shown that this is the decimal mark
	pointByDefault bool // its cells are separated by commas
	exact          bool // it is JSON
}

// A numeral is a number as a spreadsheet shows it, taken apart.
type numeral struct {
	sign, exponent string
	digits         string // with its marks
}

// Spaces and apostrophes only ever group digits.
var plainMarks = strings.NewReplacer("\u2212", "-", " ", "'", "\u00a0", "'", "\u202f", "'", "\u2009", "'", "\u2019", "'")

func splitNumber(text string) (n numeral, ok bool) {
	text, percent := strings.CutSuffix(text, "%")
	text = plainMarks.Replace(strings.TrimSpace(text))
	if strings.HasPrefix(text, "-") || strings.HasPrefix(text, "+") {
		n.sign, text = strings.TrimPrefix(text[:1], "+"), text[1:]
	}
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		text, n.exponent = text[:i], text[i:]
		if percent || !allDigits(strings.TrimLeft(n.exponent[1:], "+-")) {
			return n, false
		}
	}
	if n.digits = text; percent {
		n.exponent = "e-2"
	}
	_, point := n.read('.')
	_, comma := n.read(',')
	return n, point || comma
}

func allDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// read returns the number in plain form, if it makes sense with a decimal mark. Any other
// mark must group the digits in threes.
func (n numeral) read(mark byte) (string, bool) {
	whole, fraction, _ := strings.Cut(n.digits, string(mark))
	if i := strings.IndexAny(whole, ".,'"); i >= 0 {
		groups := strings.Split(whole, whole[i:i+1])
		if i == 0 || i > 3 || whole[0] == '0' || n.exponent != "" && n.exponent != "e-2" ||
			slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != 3 }) {
			return "", false
		}
		whole = strings.Join(groups, "")
	}
	if !allDigits(whole + fraction) {
		return "", false
	}
	if whole == "" {
		whole = "0"
	}
	if fraction != "" {
		whole += "." + fraction
	}
	return n.sign + whole + n.exponent, true
}

// findMarks learns the decimal mark from those of some columns that hold only numbers.
func (c *Cells) findMarks(among func(column int) bool) {
	c.marks.point, c.marks.comma = false, false
	for column := range c.Columns {
		if c.marks.exact || !among(column) {
			continue
		}
		shown, numbers := c.marks, true
		for row := 0; row < len(c.rows) && numbers; row++ {
			if text := c.Text(row, column); text != "" && !allDigits(text) {
				var n numeral
				n, numbers = splitNumber(text)
				_, point := n.read('.')
				_, comma := n.read(',')
				shown.point, shown.comma = shown.point || point && !comma, shown.comma || comma && !point
			}
		}
		if numbers {
			c.marks = shown
		}
	}
}

// Number returns a cell in the plain form that options and fixed.Parse read. So "1.234,5"
// becomes "1234.5", and "50%" becomes "50e-2". A number such as "1,234" is read as the
// file's other numbers are written, and is an error if they do not show how. A cell that
// is no number is returned as it is, since it may be a word that stands for one.
func (c *Cells) Number(row, column int) (string, error) {
	text := c.Text(row, column)
	if c.marks.exact || allDigits(text) {
		return text, nil
	}
	n, ok := splitNumber(text)
	withPoint, point := n.read('.')
	withComma, comma := n.read(',')
	switch m := c.marks; {
	case !ok:
		return text, nil
	case !comma || withPoint == withComma:
		return withPoint, nil
	case !point:
		return withComma, nil
	case !m.comma && (m.point || m.pointByDefault && strings.Contains(text, ".")):
		return withPoint, nil
	case m.comma && !m.point && (!m.pointByDefault || strings.Contains(text, ",")):
		return withComma, nil
	}
	whole, fraction := withPoint, withComma
	if strings.Contains(text, ".") {
		whole, fraction = fraction, whole
	}
	return "", c.Errorf(row, column, "%.40q may mean %s or a fraction; write it without the mark, or with a fourth decimal, as in %s", text,
		whole, strings.Replace(fraction+"0", "e-20", "0%", 1))
}
