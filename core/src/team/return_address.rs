//! Where a browser goes once it has signed in.

/// Turns the address that was asked for into one that stays on this server.
///
/// A browser reads `//example.com` and `/\example.com` as another site, and drops tabs and line
/// breaks first. So the result has one leading slash, and only visible characters.
pub fn return_address(wanted: &str) -> String {
    let visible: String = wanted.chars().filter(char::is_ascii_graphic).collect();
    let rest = visible.trim_start_matches(['/', '\\']);

    // Someone who has just signed in has no use for the page on which they did it.
    if rest.split(['?', '#']).next() == Some("sign-in") {
        return "/".to_owned();
    }
    format!("/{rest}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_keeps_its_query_and_never_leaves_the_server() {
        for (wanted, expected) in [
            ("/w/shop/search?q=a%20b&x=/c", "/w/shop/search?q=a%20b&x=/c"),
            ("/join#secret", "/join#secret"),
            ("", "/"),
            ("/sign-in?refused=taken", "/"),
            ("//example.com", "/example.com"),
            ("/\\example.com", "/example.com"),
            ("/\t/example.com", "/example.com"),
            ("https://example.com", "/https://example.com"),
            ("javascript:void(0)", "/javascript:void(0)"),
        ] {
            assert_eq!(return_address(wanted), expected);
        }
    }
}
