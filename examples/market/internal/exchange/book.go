package exchange

import (
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

type side int64 // as wide as an order's other fields, so that it has no padding

const (
	buy side = iota
	sell
)

// An order holds what it offers until it trades or expires, so nobody can
// promise the same cent twice.
type order struct {
	Trader        ecs.Entity
	Side          side
	Price, Shares int64
	Expires       sim.Tick
}

func (o order) deposit() account {
	if o.Side == buy {
		return account{Cash: o.Price * o.Shares}
	}
	return account{Shares: o.Shares}
}

// accepts reports whether the order would trade at a price.
func (o order) accepts(price int64) bool {
	return o.Side == buy && price <= o.Price || o.Side == sell && price >= o.Price
}

// A book has each side's orders with the next to trade last: the best price,
// and among equals the oldest.
type book struct {
	orders *ecs.Lists[order]
	sides  [2]ecs.List[order]
}

func newBook(w *ecs.World) book {
	orders := ecs.RegisterLists[order](w, "book")
	return book{orders, [2]ecs.List[order]{buy: orders.New(ecs.Entity{}), sell: orders.New(ecs.Entity{})}}
}

// place trades an order against the other side, and leaves the rest in the book.
func (m *market) place(o order) {
	held, deposit := m.accounts.Get(o.Trader), o.deposit()
	held.add(account{-deposit.Cash, -deposit.Shares})
	other := m.book.sides[sell-o.Side]
	waiting := m.book.orders.Items(other)
	for len(waiting) > 0 && o.Shares > 0 && o.accepts(waiting[len(waiting)-1].Price) {
		best := &waiting[len(waiting)-1]
		if m.settle(&o, best); best.Shares == 0 {
			waiting = waiting[:len(waiting)-1]
		}
	}
	if m.book.orders.Resize(other, len(waiting)); o.Shares > 0 {
		m.book.insert(o)
	}
}

// settle trades at the price of the order that waited.
func (m *market) settle(arriving, waiting *order) {
	price, shares := waiting.Price, min(arriving.Shares, waiting.Shares)
	for _, o := range [...]*order{arriving, waiting} {
		gets := account{Cash: price * shares}
		if o.Side == buy {
			gets = account{Cash: (o.Price - price) * shares, Shares: shares}
		}
		m.accounts.Get(o.Trader).add(gets)
		o.Shares -= shares
	}
	m.tape.Price = price
	m.tape.Volume += shares
}

func (b book) insert(o order) {
	b.orders.Append(b.sides[o.Side], o)
	orders := b.orders.Items(b.sides[o.Side])
	at := len(orders) - 1
	for ; at > 0 && orders[at-1].accepts(o.Price); at-- {
		orders[at] = orders[at-1]
	}
	orders[at] = o
}

func (m *market) expire(step *sim.Step) {
	for _, list := range m.book.sides {
		kept := slices.DeleteFunc(m.book.orders.Items(list), func(o order) bool {
			if o.Expires <= step.Tick {
				m.accounts.Get(o.Trader).add(o.deposit())
			}
			return o.Expires <= step.Tick
		})
		m.book.orders.Resize(list, len(kept))
	}
}
