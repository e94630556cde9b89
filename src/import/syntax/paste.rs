//! Cuts a paste into its documents, and leaves out the fences and shell prompts around them.

use super::seams;

/// A stretch of the text that is in one syntax.
pub struct Piece<'a> {
    pub syntax: Syntax,
    pub text: &'a str,
    /// How many lines come before it.
    pub offset: u32,
    /// Only its keys show that it is not more of the YAML before it.
    pub is_unmarked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Json,
    Yaml,
    Hcl,
    Prose,
    /// What is left when a JSON document was closed too early.
    Leftover,
}

pub const MOST_DOCUMENTS: usize = 1000;
const COMMANDS: [&str; 7] = ["aws ", "cat ", "terraform show", "tofu show", "ecspresso ", "cdk ", "➜ "];

fn is_prompt(line: &str) -> bool {
    let after_prompt = |sigil: char| {
        let (before, after) = line.split_once(sigil)?;
        let personal = before.contains(['@', '~', '\\'])
            || ["PS ", "bash-", "sh-", "("].iter().any(|each| before.starts_with(each));
        let is_data =
            before.starts_with([' ', '\t', '#', '{', '/']) || before.contains(['"', '=']) || before.contains(": ");
        let prompts = if before.is_empty() { sigil != '#' } else { personal && !is_data };
        (prompts && (after.is_empty() || after.starts_with(' ') || before.contains(":\\"))).then_some(())
    };
    let is_command = COMMANDS.iter().any(|command| line.starts_with(command)) && !line.contains(" = ");
    is_command || ['$', '%', '>', '#', '❯'].into_iter().any(|sigil| after_prompt(sigil).is_some())
}

fn is_word(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-.$".contains(c))
}

/// The syntax that a line opens, or `None` for a blank line or a comment.
fn opens(line: &str) -> Option<Syntax> {
    let line = line.trim();
    if line.is_empty() || ["#", "//", "/*", "*", "{{", "{%"].iter().any(|start| line.starts_with(start)) {
        return None;
    }
    let (word, rest) = line.split_at(line.find([' ', '\t', ':', '=', '{']).unwrap_or(line.len()));
    let rest = rest.trim_start();
    let is_block = rest.starts_with('{') || (rest.contains('{') && rest.starts_with('"')) || rest.ends_with('{');
    Some(match word.trim_matches(['"', '\'']) {
        _ if line.starts_with(['{', '[']) => Syntax::Json,
        "-" | "---" | "%YAML" => Syntax::Yaml,
        word if is_word(word) && (rest == ":" || rest.starts_with(": ") || rest.starts_with(":\t")) => Syntax::Yaml,
        word if is_word(word) && !rest.starts_with(':') && (rest.starts_with('=') || is_block) => Syntax::Hcl,
        _ => Syntax::Prose,
    })
}

/// The length of the JSON document that `text` starts with, or all of it if the brackets never close.
fn json_length(text: &str) -> usize {
    let mut depth = 0;
    let mut quoted = false;
    let mut escaped = false;
    let mut comment = false;
    let mut last = ' ';
    for (at, c) in text.char_indices() {
        match c {
            '\n' => {
                quoted = false;
                comment = false;
            }
            _ if escaped || comment => {}
            '"' => quoted = !quoted,
            _ if quoted => {}
            '/' => comment = last == '/',
            '{' | '[' => depth += 1,
            '}' | ']' if depth == 1 => return at + 1,
            '}' | ']' => depth -= 1,
            _ => {}
        }
        escaped = quoted && c == '\\' && !escaped;
        last = c;
    }
    text.len()
}

/// Follows Terraform's heredocs, inside which anything may stand at the start of a line.
#[derive(Default)]
pub struct Heredoc<'a>(Option<&'a str>);

impl<'a> Heredoc<'a> {
    pub fn covers(&mut self, line: &'a str) -> bool {
        let inside = self.0.is_some();
        self.0 = match self.0 {
            Some(end) => Some(end).filter(|&end| line.trim() != end),
            None => {
                line.trim_end().rsplit_once("<<").map(|(_, end)| end.trim_start_matches('-')).filter(|end| is_word(end))
            }
        };
        inside
    }
}

fn is_fence(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("~~~")
}

fn starts_terraform(line: &str) -> bool {
    const BLOCKS: [&str; 8] = ["resource", "variable", "locals", "module", "data", "provider", "terraform", "output"];
    line.split_once(' ').is_some_and(|(word, _)| BLOCKS.contains(&word)) && opens(line) == Some(Syntax::Hcl)
}

/// The length of the document that `text` starts with, which goes on to a fence, a prompt or another syntax.
fn length_of(syntax: Syntax, text: &str) -> usize {
    let mut length = 0;
    let mut heredoc = Heredoc::default();
    let mut depth = 0;
    for line in text.split_inclusive('\n') {
        let is_in_heredoc = if syntax == Syntax::Hcl { heredoc.covers(line) } else { false };
        if !is_in_heredoc {
            let starts_json = line.starts_with(['{', '[']) && opens(line) == Some(Syntax::Json) && depth <= 0;
            let starts_hcl = syntax == Syntax::Yaml && (line.starts_with("resource \"") || starts_terraform(line));
            let starts_yaml = syntax == Syntax::Hcl && depth <= 0 && seams::is_known_key(line);
            let starts_other = (syntax != Syntax::Json && starts_json) || starts_hcl || starts_yaml;
            if length > 0 && (is_fence(line) || is_prompt(line.trim_end()) || starts_other) {
                break;
            }
            // A file with no newline at its end runs into the next.
            let runs_on = |rest: &str| starts_terraform(rest) || seams::is_known_key(rest) || rest.starts_with('{');
            if syntax == Syntax::Hcl && line.strip_prefix('}').is_some_and(runs_on) {
                return length + 1;
            }
            depth += line.matches(['{', '[', '(']).count() as i64 - line.matches(['}', ']', ')']).count() as i64;
        }
        length += line.len();
    }
    length
}

/// `None` if there are more documents than the limit.
pub fn pieces(text: &str) -> Option<Vec<Piece<'_>>> {
    let mut allowance = MOST_DOCUMENTS;
    let mut pieces = Vec::<Piece>::new();
    let mut rest = text;
    let mut offset = 0;
    let mut continued = false;
    let mut in_comment = false;
    let mut after_json = false;
    // Where the stretch that JSON documents are being cut from ends, as a length of the rest.
    let mut stretch_end = usize::MAX;
    while let Some(line) = rest.split_inclusive('\n').next() {
        let trimmed = line.trim();
        let is_shell = continued || is_prompt(line.trim_end());
        let commented = in_comment || trimmed.starts_with("/*");
        continued = is_shell && trimmed.ends_with(['\\', '`']);
        in_comment = commented && !line.contains("*/");
        let syntax = match opens(line) {
            _ if is_shell || commented || is_fence(trimmed) || trimmed == "," => None,
            Some(_) if after_json && trimmed.starts_with([',', '"', '}', ']']) => Some(Syntax::Leftover),
            Some(Syntax::Yaml | Syntax::Json) if is_sentence(line, &rest[line.len()..]) => Some(Syntax::Prose),
            syntax => syntax,
        };
        let length = match syntax {
            Some(Syntax::Json) => {
                if rest.len() <= stretch_end {
                    stretch_end = rest.len() - length_of(Syntax::Json, rest);
                }
                json_length(&rest[..rest.len() - stretch_end])
            }
            Some(syntax @ (Syntax::Yaml | Syntax::Hcl)) => length_of(syntax, rest),
            _ => line.len(),
        };
        let (text, after) = rest.split_at(length);
        for piece in syntax.map(|syntax| cut_at_seams(syntax, text, offset)).unwrap_or_default() {
            allowance = allowance.checked_sub((piece.syntax != Syntax::Prose).into())?;
            pieces.push(piece);
        }
        after_json = syntax.map_or(after_json && !is_shell && !is_fence(trimmed), |syntax| syntax == Syntax::Json);
        rest = after;
        offset += text.matches('\n').count() as u32;
    }
    Some(pieces)
}

fn cut_at_seams(syntax: Syntax, text: &str, mut offset: u32) -> Vec<Piece<'_>> {
    let seams = if syntax == Syntax::Yaml { seams::seams(text) } else { Vec::new() };
    let mut pieces = Vec::new();
    let mut start = 0;
    for end in seams.into_iter().chain([text.len()]) {
        let text = &text[start..end];
        pieces.push(Piece { syntax, text, offset, is_unmarked: start > 0 });
        offset += text.matches('\n').count() as u32;
        start = end;
    }
    pieces
}

/// A line that only looks like data: `Output:` above a document, or an event that starts with `[12:00]`.
fn is_sentence(line: &str, after: &str) -> bool {
    let introduces =
        line.trim_end().ends_with(':') && after.trim_start_matches(['\r', '\n']).starts_with(['{', '[', '`']);
    introduces || (!line.contains(['{', '"']) && line.starts_with('[') && crate::import::events::is_event(line))
}
