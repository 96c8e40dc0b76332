//! What programs call the parts of a node. Keys are compared without case, spaces and signs.

use crate::twenty::formats::{
    format::Side,
    words::{answer_in, bare, is_among, place_among},
};

/// A key that is longer names nothing here.
const MAX_KEY_BYTES: usize = 40;
const LEFT: &str = "left l izq izquierda izquierdo gauche links esq esquerda sinistra";
const RIGHT: &str = "right r der derecha derecho droite droit rechts dir direita destra";
/// What stands around the word that matters in `yesNode`, `if_no` or `leftChild`.
const PADDING: [&str; 31] = [
    "node",
    "branch",
    "child",
    "subtree",
    "tree",
    "answer",
    "response",
    "option",
    "path",
    "next",
    "link",
    "ptr",
    "index",
    "idx",
    "id",
    "case",
    "if",
    "on",
    "when",
    "question",
    "animal",
    "guess",
    "result",
    "nodo",
    "rama",
    "hijo",
    "respuesta",
    "fils",
    "noeud",
    "left",
    "right",
];

/// The keys of a question's text, the likeliest first.
pub const QUESTION: &str = "question q questiontext pregunta pergunta frage domanda vraag pytanie \
                            statement fact prompt query";
/// The keys of a thing's name, the likeliest first.
pub const THING: &str = "thing animal animalname guess character object item answer a result leaf \
                         prediction personaje respuesta resposta reponse antwort tier name nombre nom nome";
/// The keys that serve for both.
pub const TEXT: &str = "text data value val content label texto valor dato valeur title name";
pub const ID: &str = "id nodeid node index idx key number";
/// The keys of texts that are about a node, and not what it says.
pub const REMARK: &str = "id nodeid uuid type nodetype kind class pyobject ref parent image img \
                          picture url emoji icon comment note author version created date";
/// The keys of a list or an object with a node's two branches.
pub const CHILDREN: &str = "children childs branches answers options choices hijos";
/// The keys of a branch for an answer that is neither yes nor no.
pub const THIRD_BRANCH: &str = "maybe perhaps sometimes probably probablynot unknown unsure notsure \
                                dontknow idk";
/// The keys that a whole tree stands under.
pub const ROOT: &str = "root rootnode tree node nodes raiz raíz racine wurzel";

/// Which way a branch leads.
#[derive(Clone, Copy, PartialEq)]
pub enum Branch {
    Answer(bool),
    /// Programs differ on which side is yes.
    Side(Side),
}

/// The place of `key` in one of the lists above.
pub fn rank(key: &str, list: &str) -> Option<usize> {
    let key = (key.len() <= MAX_KEY_BYTES).then(|| bare(key))?;
    place_among(&key, list)
}

pub fn is(key: &str, list: &str) -> bool {
    rank(key, list).is_some()
}

/// The branch that `key` names.
pub fn branch(key: &str) -> Option<Branch> {
    let key = (key.len() <= MAX_KEY_BYTES).then(|| bare(key))?;
    let mut word = key.as_str();
    loop {
        match word {
            "y" | "positive" | "affirmative" => return Some(Branch::Answer(true)),
            "n" | "negative" => return Some(Branch::Answer(false)),
            // One letter that is left beside padding is a side only in `lchild` and `rchild`.
            "l" | "r" if word.len() < key.len() && !key.ends_with("child") => return None,
            _ if is_among(word, LEFT) => return Some(Branch::Side(Side::Left)),
            _ if is_among(word, RIGHT) => return Some(Branch::Side(Side::Right)),
            _ => {}
        }
        if let Some(yes) = answer_in(word) {
            return Some(Branch::Answer(yes));
        }
        let unpadded = |padding| word.strip_suffix(padding).or_else(|| word.strip_prefix(padding));
        word = PADDING.into_iter().find_map(unpadded)?;
    }
}
