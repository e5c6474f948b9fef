#include "modules/physics/solver/contact_batches.h"

#include <box2d/box2d.h>
#include <dynamics/b2_contact_solver.h>

#include <bit>

namespace orrery {

// Graph colouring: each contact gets the first colour that neither of its bodies has yet, so contacts of one
// colour can share a batch. One that finds all colours taken has a batch to itself.
std::vector<ContactBatch> batchContacts(const b2ContactSolver& contacts, size_t bodyCount) {
  constexpr int colorCount = 32;
  struct OpenBatch {
    size_t index = 0;
    int freeLanes = 0;
  };
  std::array<std::array<OpenBatch, b2_maxManifoldPoints>, colorCount + 1> open;
  std::vector<uint32_t> colorsOf(bodyCount);
  std::vector<ContactBatch> batches;
  for (auto& contact : std::span(contacts.m_velocityConstraints, contacts.m_count)) {
    const int color = std::countr_one(colorsOf[contact.indexA] | colorsOf[contact.indexB]);
    OpenBatch& batch = open[color][contact.pointCount - 1];
    if (color < colorCount) {
      // No contact moves a static or kinematic body, so any number may share one.
      if (contact.invMassA > 0) colorsOf[contact.indexA] |= 1U << color;
      if (contact.invMassB > 0) colorsOf[contact.indexB] |= 1U << color;
    }
    if (batch.freeLanes > 0) {
      batches[batch.index][batch.freeLanes--] = &contact;
    } else {
      batch = {batches.size(), color < colorCount ? simd::lanes - 1 : 0};
      batches.emplace_back().fill(&contact);
    }
  }
  return batches;
}

}  // namespace orrery
