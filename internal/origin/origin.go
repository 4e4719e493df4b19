// Package origin reads the address of a web site.
package origin

import (
	"fmt"
	"net/url"
)

// Parse returns the scheme and host of an address that has nothing else.
func Parse(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.Path != "" && u.Path != "/" || u.RawQuery+u.Fragment != "" {
		return nil, fmt.Errorf("%.100q is not a site without a path, such as https://play.example.com", text)
	}
	return &url.URL{Scheme: u.Scheme, Host: u.Host}, nil
}
