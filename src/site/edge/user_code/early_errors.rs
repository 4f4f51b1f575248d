//! What no engine compiles: broken grammar, and the likes of a repeated `const` or a stray `break`.

use std::cell::Cell;

use oxc_ast::ast::Program;
use oxc_ast_visit::Visit;
use oxc_parser::ParserReturn;
use oxc_semantic::{ScopeFlags, ScopeId, Semantic, SemanticBuilder};
use oxc_span::{GetSpan, SourceType};

use super::problems::{Effect, Problems, TEST_IT};

/// Each name is looked up in every scope around it, so the work grows with the names times the depth.
const MAX_SCOPE_DEPTH: usize = 64;
/// A message may quote any amount of the code.
const MAX_MESSAGE: usize = 100;

/// Returns whether the syntax tree is whole.
pub fn check_grammar(parsed: &ParserReturn, problems: &mut Problems) -> bool {
    let Some(error) = parsed.diagnostics.first() else {
        return true;
    };
    let offset = error.labels.iter().map(|label| label.offset()).max();
    add_syntax_error(problems, offset.unwrap_or_default(), &error.message);
    false
}

/// Returns what each name refers to, unless the code is too deeply nested.
pub fn check_scopes<'a>(program: &'a Program<'a>, problems: &mut Problems) -> Option<Semantic<'a>> {
    let mut depth = ScopeDepth::default();
    depth.visit_program(program);
    if depth.deepest > MAX_SCOPE_DEPTH {
        let what = "is nested too deeply to check its names".to_owned();
        problems.add(Effect::Unchecked, 0, what, TEST_IT);
        return None;
    }
    let built = SemanticBuilder::new().with_check_syntax_error(true).build(program);
    let imports_and_exports = program
        .body
        .iter()
        .filter(|statement| statement.is_module_declaration());
    let module_syntax: Vec<_> = imports_and_exports.map(|statement| statement.span().start).collect();
    for error in built.diagnostics.iter() {
        let offsets = error.labels.iter().map(|label| label.offset());
        let offset = offsets.max().unwrap_or_default();
        // `constructs` judges `import` and `export`.
        if module_syntax.binary_search(&offset).is_err() {
            add_syntax_error(problems, offset, &error.message);
        }
    }
    Some(built.semantic)
}

/// The runtime takes `import`, but otherwise keeps a script's rules, which let a function be declared twice.
pub fn treat_as_script(program: &mut Program) {
    program.source_type = SourceType::script();
}

pub fn add_syntax_error(problems: &mut Problems, offset: u32, message: &str) {
    let what = message.chars().take(MAX_MESSAGE).collect();
    problems.add(Effect::NotJavaScript, offset, what, "correct it");
}

#[derive(Default)]
struct ScopeDepth {
    current: usize,
    deepest: usize,
}

impl Visit<'_> for ScopeDepth {
    fn enter_scope(&mut self, _: ScopeFlags, _: &Cell<Option<ScopeId>>) {
        self.current += 1;
        self.deepest = self.deepest.max(self.current);
    }

    fn leave_scope(&mut self) {
        self.current -= 1;
    }
}
