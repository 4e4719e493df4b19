//go:build !isotick_page

package command

const onlyForPages = false
