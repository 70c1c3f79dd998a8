//! What the specification says about instructions in prose, and so the tables do not.

use super::{Opcode, Set, Yields};

/// The parts of a binary, in the order in which they must come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    AddressMode,
    EntryPoints,
    ExecutionModes,
    Sources,
    Names,
    Processes,
    Annotations,
    /// Types, constants and global variables.
    Globals,
    FunctionDeclarations,
    Functions,
}

impl Section {
    pub const COUNT: usize = Self::Functions as usize + 1;
}

impl Opcode {
    /// Where it goes if it stands outside a function.
    pub fn section(self) -> Section {
        match self {
            Self::Capability | Self::ConditionalCapabilityINTEL => Section::Capabilities,
            Self::Extension | Self::ConditionalExtensionINTEL => Section::Extensions,
            Self::ExtInstImport => Section::Imports,
            Self::MemoryModel => Section::MemoryModel,
            Self::SamplerImageAddressingModeNV => Section::AddressMode,
            Self::EntryPoint | Self::ConditionalEntryPointINTEL => Section::EntryPoints,
            Self::ExecutionMode | Self::ExecutionModeId => Section::ExecutionModes,
            Self::String | Self::Source | Self::SourceContinued | Self::SourceExtension => {
                Section::Sources
            }
            Self::Name | Self::MemberName => Section::Names,
            Self::ModuleProcessed => Section::Processes,
            _ if self.is_decoration() || self.is_member_decoration() => Section::Annotations,
            Self::DecorationGroup | Self::GroupDecorate | Self::GroupMemberDecorate => {
                Section::Annotations
            }
            Self::GraphEntryPointARM | Self::GraphARM => Section::Functions,
            _ => Section::Globals,
        }
    }

    pub fn is_decoration(self) -> bool {
        matches!(self, Self::Decorate | Self::DecorateId | Self::DecorateString)
    }

    pub fn is_member_decoration(self) -> bool {
        matches!(
            self,
            Self::MemberDecorate | Self::MemberDecorateIdEXT | Self::MemberDecorateString
        )
    }

    /// The form of a decorating instruction that applies to a struct's member.
    pub fn for_member(self) -> Self {
        match self {
            Self::DecorateId => Self::MemberDecorateIdEXT,
            Self::DecorateString => Self::MemberDecorateString,
            _ => Self::MemberDecorate,
        }
    }

    /// Whether it declares a type.
    pub fn is_type(self) -> bool {
        self.yields() == Yields::Id && self.name().starts_with("Type")
    }

    pub fn is_variable(self) -> bool {
        matches!(self, Self::Variable | Self::UntypedVariableKHR)
    }

    pub fn is_access_chain(self) -> bool {
        matches!(
            self,
            Self::AccessChain
                | Self::InBoundsAccessChain
                | Self::PtrAccessChain
                | Self::InBoundsPtrAccessChain
        )
    }

    pub fn is_untyped_access_chain(self) -> bool {
        matches!(
            self,
            Self::UntypedAccessChainKHR
                | Self::UntypedInBoundsAccessChainKHR
                | Self::UntypedPtrAccessChainKHR
                | Self::UntypedInBoundsPtrAccessChainKHR
        )
    }

    pub fn is_atomic(self) -> bool {
        self.name().starts_with("Atomic")
    }

    pub fn is_line(self) -> bool {
        matches!(self, Self::Line | Self::NoLine)
    }

    /// Whether it comes from an extended instruction set, known or not.
    pub fn is_extended(self) -> bool {
        self.set().is_some() || matches!(self, Self::ExtInst | Self::ExtInstWithForwardRefsKHR)
    }

    /// Whether it describes the program rather than computes.
    pub fn is_debug_info(self) -> bool {
        self.set().is_some_and(|set| {
            set.is_legacy_debug_info() || set == Set::NONSEMANTIC_SHADER_DEBUGINFO_100
        })
    }

    pub fn is_branch(self) -> bool {
        matches!(self, Self::Branch | Self::BranchConditional | Self::Switch)
    }

    /// Whether it ends a block.
    pub fn is_terminator(self) -> bool {
        self.is_branch()
            || matches!(
                self,
                Self::Return
                    | Self::ReturnValue
                    | Self::Unreachable
                    | Self::Kill
                    | Self::TerminateInvocation
                    | Self::TerminateRayKHR
                    | Self::IgnoreIntersectionKHR
                    | Self::EmitMeshTasksEXT
                    | Self::AbortKHR
            )
    }

    /// Whether it lies between `first` and `last`, inclusive. Related instructions mostly
    /// have consecutive numbers, but those of an extension may have strangers among them.
    pub fn within(self, first: Self, last: Self) -> bool {
        (first..=last).contains(&self)
    }

    /// Whether it carries on the operands of the instruction before it.
    pub fn is_continuation(self) -> bool {
        matches!(
            self,
            Self::TypeStructContinuedINTEL
                | Self::ConstantCompositeContinuedINTEL
                | Self::SpecConstantCompositeContinuedINTEL
                | Self::CompositeConstructContinuedINTEL
        )
    }

    /// Whether its result depends on its operands alone: not on memory, on other invocations, or
    /// on where it stands. OpSampledImage must stay in the block that uses it.
    pub fn is_pure(self) -> bool {
        match self {
            Self::GL_Modf | Self::GL_Frexp => false,
            Self::Undef
            | Self::Image
            | Self::CopyLogical
            | Self::CompositeConstructReplicateEXT => true,
            _ if self.set() == Some(Set::GLSL_STD_450) => {
                !self.within(Self::GL_InterpolateAtCentroid, Self::GL_InterpolateAtOffset)
            }
            _ => {
                self.is_access_chain()
                    || self.within(Self::VectorExtractDynamic, Self::Transpose)
                    || self.within(Self::ConvertFToU, Self::SMulExtended)
                    || self.within(Self::Any, Self::BitCount)
                    || self.within(Self::SDot, Self::SUDotAccSat)
            }
        }
    }
}
