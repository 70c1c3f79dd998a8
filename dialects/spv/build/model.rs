//! The grammar while it is being put together.

pub struct Grammar {
    pub sets: Vec<Set>,
    pub instructions: Vec<Instruction>,
    pub enums: Vec<Enum>,
}

/// An extended instruction set.
pub struct Set {
    /// What OpExtInstImport calls it.
    pub import: &'static str,
    /// What its ops are called: `GL` in `spv.GL.Sqrt`.
    pub prefix: &'static str,
}

pub struct Instruction {
    pub name: String,
    /// An index into [`Grammar::sets`], or `None` for a core instruction.
    pub set: Option<usize>,
    pub number: u32,
    /// These begin with `IdResultType` and `IdResult`, if it has them.
    pub slots: Vec<Slot>,
    pub needs: Needs,
    pub has_op: bool,
}

pub struct Enum {
    pub name: &'static str,
    pub is_mask: bool,
    pub enumerants: Vec<Enumerant>,
}

pub struct Enumerant {
    pub name: String,
    pub value: u32,
    pub parameters: Vec<Slot>,
    pub needs: Needs,
}

#[derive(Clone)]
pub struct Slot {
    /// The Khronos grammar's name for the operand kind.
    pub kind: String,
    /// A variant of `grammar::Count`.
    pub count: &'static str,
}

#[derive(Default)]
pub struct Needs {
    pub capabilities: Vec<String>,
    pub extensions: Vec<String>,
    /// The minor version of the first SPIR-V that has it without an extension.
    pub since: Option<u8>,
}

impl Grammar {
    pub fn enum_mut(&mut self, name: &str) -> &mut Enum {
        let found = self.enums.iter_mut().find(|known| known.name == name);
        found.unwrap_or_else(|| panic!("no enum is called {name}"))
    }

    pub fn core_mut(&mut self, name: &str) -> &mut Instruction {
        let found = self.instructions.iter_mut().find(|it| it.set.is_none() && it.name == name);
        found.unwrap_or_else(|| panic!("no instruction is called {name}"))
    }

    /// Orders the tables for binary search.
    pub fn sort(&mut self) {
        self.instructions.sort_by_key(|it| (it.set, it.number));
        for known in &mut self.enums {
            known.enumerants.sort_by_key(|it| it.value);
        }
    }

    /// `IAdd` or `GL.Sqrt`.
    pub fn full_name(&self, instruction: &Instruction) -> String {
        match instruction.set {
            Some(set) => format!("{}.{}", self.sets[set].prefix, instruction.name),
            None => instruction.name.clone(),
        }
    }
}
