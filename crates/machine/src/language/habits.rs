//! What to say to someone who has written Python that is not used here, or another language altogether.

use crate::error::Error;

/// For a word that is a keyword elsewhere.
pub(super) fn of_word(word: &str) -> Option<Error> {
    let lower = word.to_lowercase();
    let fix = match &*lower {
        "and" | "or" | "not" | "if" | "else" | "in" | "is" | "pass" if lower != word => format!("write `{lower}`"),
        "true" | "false" | "none" if word.ends_with('E') => format!("write `{lower}`"),
        "null" | "nil" | "undefined" => "write `none`".to_owned(),
        "elif" | "elsif" | "elseif" => "write `A if C else B if D else E`".to_owned(),
        "then" => "write `A if CONDITION else B`".to_owned(),
        "return" => "write just the value".to_owned(),
        "xor" => "compare the two with `!=`".to_owned(),
        "mod" => "write `%`".to_owned(),
        "del" => "write `NAME = none`, or `list.remove(item)`".to_owned(),
        "for" | "while" | "def" | "lambda" | "import" => {
            let fix = "`think` runs on every tick, and `let` names an expression";
            return Some(Error::input("there are no loops or functions", fix));
        }
        _ => return None,
    };
    Some(Error::input(format!("`{word}` is not used here"), fix))
}

/// Names the usual causes. `code` is the text with spaces for all that is within quotes, and `stop` is as far as the grammar got.
pub(super) fn diagnose(text: &str, code: &str, stop: usize, unclosed: Option<usize>) -> (usize, Error) {
    let habits = [
        ("&", "`&&` and `&` are not used here", "write `and`"),
        ("|", "`||` and `|` are not used here", "write `or`"),
        (";", "there is one action to a pair of quotes", "list them: [\"stop()\", \"say('hi')\"]"),
        ("#", "a comment can't be within the quotes", "put it after them"),
        ("::", "`::` is Rust's", "write the name in quotes, in lower case, such as 'intruder'"),
        ("++", "there is no `++`", "write `+= 1`"),
        ("===", "there is no `===`", "write `==`"),
        ("=>", "there is no `=>`", "write `>=`"),
        ("=<", "there is no `=<`", "write `<=`"),
        ("<>", "there is no `<>`", "write `!=`"),
        (":=", "there is no `:=`", "write `=` in an action of its own"),
        ("^", "`^` is not used here", "write `**` for a power"),
        ("?", "`?` is not used here", "write `A if CONDITION else B`"),
        ("{", "there are no blocks, sets or dictionaries", "use a list, or a memory for each value"),
    ];
    if let Some(at) = code.find(['“', '”', '‘', '’', '„', '`']) {
        return (at, Error::input("curly quotes and backticks are not quotes", "replace them with straight ones: '"));
    }
    if let Some((at, cause, fix)) = habits.iter().find_map(|(mark, cause, fix)| Some((code.find(mark)?, cause, fix))) {
        return (at, Error::input(cause, fix));
    }
    if let Some((at, _)) = code.match_indices('!').find(|&(at, _)| !code[at..].starts_with("!=")) {
        return (at, Error::input("`!` is not used here", "write `not`"));
    }
    let words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    if let Some((word, habit)) = words.filter(|word| !word.is_empty()).find_map(|word| Some((word, of_word(word)?))) {
        return (word.as_ptr().addr() - code.as_ptr().addr(), habit);
    }
    if let Some(at) = unclosed {
        return (at, Error::input(format!("this `{}` is never closed", &code[at..=at]), "close it"));
    }
    let first = code.split_whitespace().next().unwrap_or_default();
    let rest = code.get(stop..).unwrap_or_default();
    let error = match rest.trim_start().chars().next() {
        _ if first == "if" && code.trim_end().ends_with(':') => {
            Error::input("a condition is written with no `if` and no `:`", "leave both out")
        }
        _ if first == "if" => Error::input("`if` comes after what it chooses", "write `A if CONDITION else B`"),
        _ if code.trim().is_empty() => Error::input("it is empty", "write something, or remove it"),
        _ if text.get(..stop).is_some_and(|before| before.contains('\\')) && rest.starts_with([' ', '\'', '"']) => {
            Error::input("that is not an escape that can be used here", "write `\\\\` for a backslash")
        }
        Some(':') => Error::input("there are no blocks or slices", "write `A if CONDITION`, or `list[place]`"),
        Some('\'' | '"') if code[..stop].ends_with('f') => {
            Error::input("there are no f-strings", "put a number after the text, as in `say('I have', n)`")
        }
        Some('=') => Error::input("`=` stores a value in a memory", "write `==` to compare; arguments have no names"),
        _ if is_a_sentence(code) => {
            Error::input("this is English, and code is needed", "search the words for one that says it")
        }
        Some(letter) => Error::input(
            format!("`{letter}` is not expected here"),
            "look for a missing comma, operator or quote just before it",
        ),
        None => Error::input("it ends too soon", "finish it"),
    };
    (stop, error)
}

/// Whether it is several plain words, with no sign that any code would have.
fn is_a_sentence(code: &str) -> bool {
    let is_a_keyword = |word: &str| ["and", "or", "not", "if", "else"].contains(&word);
    let has_no_sign = code.chars().all(|letter| letter.is_alphanumeric() || letter == ' ');
    has_no_sign && code.split_whitespace().filter(|word| !is_a_keyword(word)).count() >= 4
}
