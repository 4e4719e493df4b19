// Package window plays a game in a desktop window, alone or online, from the same view
// and key map as the browser page. It draws with Ebitengine and needs no cgo. It is a
// module of its own, so that other programs do not download Ebitengine.
//
// [Main] gives a program all of Isotick's commands and the window. [Run] only opens the
// window, and a [Window] is an ebiten.Game that another can embed.
//
// Built for GOOS=js, the package has only Main, which then serves the browser page.
package window
