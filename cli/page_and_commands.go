//go:build !isotick_page

package cli

const onlyForPages = false
