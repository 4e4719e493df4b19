package queue

import (
	"errors"
	"net/url"
	"strings"
)

var errUnescapedSecret = errors.New("the password or token in the NATS URL has a character that needs escaping; " +
	"write , / ? # % as %2C %2F %3F %23 %25, and start each URL of a list with nats:// or tls://")

// checkSecrets refuses URLs in which a piece of a password or token would be
// taken for an address, and so be printed or looked up.
func checkSecrets(urls string) error {
	for i, u := range strings.Split(urls, ",") {
		end := strings.LastIndexByte(u, '@')
		if end < 0 {
			continue
		}
		_, secret, hasScheme := strings.Cut(u[:end], "://")
		if !hasScheme {
			secret = u[:end]
		}
		if _, err := url.PathUnescape(secret); err != nil || strings.ContainsAny(secret, "/?#") || i > 0 && !hasScheme {
			return errUnescapedSecret
		}
	}
	return nil
}

// withoutSecrets drops the password or token from each URL of a list.
func withoutSecrets(urls string) string {
	list := strings.Split(urls, ",")
	for i, u := range list {
		list[i] = u[strings.LastIndexByte(u, '@')+1:]
	}
	return strings.Join(list, ",")
}
