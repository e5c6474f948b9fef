// Stands in for library code that never runs, but that the linker cannot tell from code that does.

namespace orrery::bindings {

#define ORRERY_LEAVE_OUT(Returned, name, symbol, ...) \
  Returned name(__VA_ARGS__) asm(symbol);             \
  Returned name(__VA_ARGS__) { __builtin_trap(); }

// b2Joint::Create names the constructor of every kind of joint, and b2Joint::Draw the pulley's anchors.
ORRERY_LEAVE_OUT(void*, gearJoint, "_ZN11b2GearJointC1EPK14b2GearJointDef", void*, const void*)
ORRERY_LEAVE_OUT(void*, distanceJoint, "_ZN15b2DistanceJointC1EPK18b2DistanceJointDef", void*, const void*)
ORRERY_LEAVE_OUT(void*, mouseJoint, "_ZN12b2MouseJointC1EPK15b2MouseJointDef", void*, const void*)
ORRERY_LEAVE_OUT(void*, prismaticJoint, "_ZN16b2PrismaticJointC1EPK19b2PrismaticJointDef", void*, const void*)
ORRERY_LEAVE_OUT(void*, revoluteJoint, "_ZN15b2RevoluteJointC1EPK18b2RevoluteJointDef", void*, const void*)
ORRERY_LEAVE_OUT(void*, weldJoint, "_ZN11b2WeldJointC1EPK14b2WeldJointDef", void*, const void*)
ORRERY_LEAVE_OUT(void*, wheelJoint, "_ZN12b2WheelJointC1EPK15b2WheelJointDef", void*, const void*)
ORRERY_LEAVE_OUT(void*, motorJoint, "_ZN12b2MotorJointC1EPK15b2MotorJointDef", void*, const void*)
ORRERY_LEAVE_OUT(void*, pulleyJoint, "_ZN13b2PulleyJointC1EPK16b2PulleyJointDef", void*, const void*)
ORRERY_LEAVE_OUT(void, pulleyAnchorA, "_ZNK13b2PulleyJoint16GetGroundAnchorAEv", void*, const void*)
ORRERY_LEAVE_OUT(void, pulleyAnchorB, "_ZNK13b2PulleyJoint16GetGroundAnchorBEv", void*, const void*)

// embind's __getTypeName, which only its messages about unbound types use, would bring all of printf.
ORRERY_LEAVE_OUT(void*, printToText, "siprintf", char*, const char*, ...)

}  // namespace orrery::bindings
