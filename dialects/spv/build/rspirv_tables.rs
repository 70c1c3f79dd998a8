//! Reads the grammar out of rspirv.

use crate::model::{Enum, Enumerant, Grammar, Instruction, Needs, Set, Slot};
use rspirv::dr::Operand;
use rspirv::grammar::{self, BaseInstruction, LogicalOperand, OperandQuantifier};
use rspirv::spirv;

/// Each extended instruction set, with the prefix of its ops.
const SETS: &[(&str, &str)] = &[
    ("GLSL.std.450", "GL"),
    ("OpenCL.std", "CL"),
    ("NonSemantic.Shader.DebugInfo.100", "Debug"),
    ("OpenCL.DebugInfo.100", "CLDebug"),
    ("DebugInfo", "OldDebug"),
    ("NonSemantic.DebugBreak", "NonSemantic"),
    ("NonSemantic.DebugPrintf", "NonSemantic"),
    ("NonSemantic.ClspvReflection", "Clspv"),
    ("NonSemantic.VkspReflection", "Vksp"),
    ("SPV_AMD_gcn_shader", "AMD"),
    ("SPV_AMD_shader_ballot", "AMD"),
    ("SPV_AMD_shader_explicit_vertex_parameter", "AMD"),
    ("SPV_AMD_shader_trinary_minmax", "AMD"),
    ("Arm.MotionEngine.100", "Arm"),
    ("TOSA.001000.1", "TOSA"),
];

/// rspirv cannot list an enum, so each value below this is tried. `additions.txt` has the larger ones.
const VALUE_LIMIT: u32 = 1 << 16;

macro_rules! enums {
    (values: $($value:ident)*; masks: $($mask:ident)*;) => {
        vec![
            $(Enum {
                name: stringify!($value),
                is_mask: false,
                enumerants: (0..VALUE_LIMIT)
                    .filter_map(spirv::$value::from_u32)
                    .map(|it| enumerant(format!("{it:?}"), it as u32, Operand::$value(it)))
                    .collect(),
            },)*
            // One bit at a time: for several, rspirv does not list the parameters in bit order.
            $(Enum {
                name: stringify!($mask),
                is_mask: true,
                enumerants: spirv::$mask::all()
                    .iter_names()
                    .map(|(name, it)| enumerant(camel_case(name), it.bits(), Operand::$mask(it)))
                    .collect(),
            },)*
        ]
    };
}

pub fn grammar() -> Grammar {
    let core = grammar::INSTRUCTION_TABLE.iter();
    let mut instructions: Vec<_> = core.map(|it| instruction(it, None)).collect();
    for (index, (import, _)) in SETS.iter().enumerate() {
        let table = grammar::ext_inst_table(import).expect("rspirv has this set");
        instructions.extend(table.iter().map(|it| instruction(it, Some(index))));
    }
    let sets = SETS.iter().map(|&(import, prefix)| Set { import, prefix });
    let enums = enums! {
        values: SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass
            Dim SamplerAddressingMode SamplerFilterMode ImageFormat ImageChannelOrder
            ImageChannelDataType FPRoundingMode FPDenormMode QuantizationModes FPOperationMode
            OverflowModes LinkageType AccessQualifier HostAccessQualifier FunctionParameterAttribute
            Decoration BuiltIn Scope GroupOperation KernelEnqueueFlags Capability
            RayQueryIntersection RayQueryCommittedIntersectionType RayQueryCandidateIntersectionType
            PackedVectorFormat CooperativeMatrixLayout CooperativeMatrixUse TensorClampMode
            InitializationModeQualifier LoadCacheControl StoreCacheControl
            NamedMaximumNumberOfRegisters FPEncoding CooperativeVectorMatrixLayout ComponentType;
        masks: ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl
            MemorySemantics MemoryAccess KernelProfilingInfo RayFlags FragmentShadingRate
            RawAccessChainOperands CooperativeMatrixOperands CooperativeMatrixReduce
            TensorAddressingOperands MatrixMultiplyAccumulateOperands TensorOperands;
    };
    Grammar { sets: sets.collect(), instructions, enums }
}

fn instruction<Op: Copy + Into<u32>>(it: &BaseInstruction<Op>, set: Option<usize>) -> Instruction {
    let is_debug_info = set.is_some_and(|set| SETS[set].1.ends_with("Debug"));
    let short = it.opname.strip_prefix("Debug").filter(|_| is_debug_info);
    Instruction {
        name: short.unwrap_or(it.opname).to_owned(),
        set,
        number: it.opcode.into(),
        slots: slots(it.operands),
        needs: needs(it.capabilities, it.extensions),
        has_op: !it.opname.starts_with("Type"),
    }
}

fn enumerant(name: String, value: u32, operand: Operand) -> Enumerant {
    Enumerant {
        name,
        value,
        parameters: slots(&operand.additional_operands()),
        needs: needs(&operand.required_capabilities(), &operand.required_extensions()),
    }
}

fn slots(operands: &[LogicalOperand]) -> Vec<Slot> {
    let slot = |operand: &LogicalOperand| Slot {
        kind: format!("{:?}", operand.kind),
        count: match operand.quantifier {
            OperandQuantifier::One => "One",
            OperandQuantifier::ZeroOrOne => "Optional",
            OperandQuantifier::ZeroOrMore => "Any",
        },
    };
    operands.iter().map(slot).collect()
}

fn needs(capabilities: &[spirv::Capability], extensions: &[&str]) -> Needs {
    Needs {
        capabilities: capabilities.iter().map(|it| format!("{it:?}")).collect(),
        extensions: extensions.iter().map(|&it| it.to_owned()).collect(),
        since: None,
    }
}

/// rspirv spells mask bits as Rust constants: `NO_ALIAS_INTEL_MASK` was `NoAliasINTELMask`.
fn camel_case(constant: &str) -> String {
    const CAPITALS: &[&str] = &["ALTERA", "AMD", "ARM", "EXT", "INTEL", "KHR", "NSZ", "NV", "QCOM"];
    let word = |word: &str| match word {
        "NAN" => "NaN".to_owned(),
        _ if CAPITALS.contains(&word) => word.to_owned(),
        _ => format!("{}{}", &word[..1], word[1..].to_lowercase()),
    };
    let name: String = constant.split('_').filter(|it| !it.is_empty()).map(word).collect();
    // A word of the text cannot begin with a digit.
    if name.starts_with(|first: char| first.is_ascii_digit()) { format!("_{name}") } else { name }
}
